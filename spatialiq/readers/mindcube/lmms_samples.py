"""MindCube through lmms-eval. The stored verdicts are kept, and the row numbers name the items."""

from spatialiq.files.probe import FileProbe
from spatialiq.files.records import JsonObject, as_text, read_records, require_field
from spatialiq.readers import lmms_eval
from spatialiq.readers.harnesses.samples import read_reply, read_row_number
from spatialiq.readers.interface import Context, Reader, RunSource
from spatialiq.readers.mindcube import BENCHMARK, harness_defaults, letters, name_harness_task
from spatialiq.readers.rows import Row, RunRows, as_score, collect_rows, read_finish_reason
from spatialiq.readers.runs import RunSpec


class LmmsEvalReader(Reader):
    name = "mindcube_lmms_eval"
    benchmark = BENCHMARK

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not {"doc_id", "overall_accuracy", "among_accuracy"} <= probe.keys:
            return []
        samples = lmms_eval.parse_path(probe.path)
        defaults = harness_defaults("lmms-eval", _name_split(samples)) | samples.defaults
        return [RunSource(self.locate(probe.file, samples.recency), defaults)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        split = _name_split(lmms_eval.parse_path(source.origin.path))
        return collect_rows(_make_row(record, line, split) for line, record in read_records(source.origin.path))


def _name_split(samples: lmms_eval.SamplesPath) -> str:
    return samples.task.removeprefix("mindcube_") or "unknown"


def _make_row(record: JsonObject, line: int, split: str) -> Row:
    item = f"lmms-eval/{split}/{read_row_number(record, line)}"
    reply = read_reply(record.get("filtered_resps"))
    letter, doubts = letters.extract_letter((reply or "").strip())
    return Row(
        line=line,
        item=item,
        cluster=item,
        task=name_harness_task(str(require_field(record, "among_accuracy", dict, line).get("type"))),
        score=as_score(require_field(record, "overall_accuracy", dict, line).get("score"), line),
        prediction=letter,
        truth=letters.extract_letter(as_text(record.get("target")))[0],
        reply=reply,
        finish_reason=read_finish_reason(record),
        attributes=doubts | {"doc_hash": as_text(record.get("doc_hash"))},
    )
