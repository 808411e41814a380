"""SpatialTree-Bench through lmms-eval. Its scores are imported, since the file lacks what would recompute them."""

import re

from spatialiq.files.probe import FileProbe
from spatialiq.files.records import JsonObject, as_text, read_records, require_field
from spatialiq.readers import lmms_eval
from spatialiq.readers.harnesses.samples import read_reply, read_row_number
from spatialiq.readers.interface import Context, Reader, RunSource
from spatialiq.readers.rows import Row, RunRows, as_score, collect_rows, read_finish_reason
from spatialiq.readers.runs import RunSpec

_METRIC = "SpaTreeBench"


class SpatialTreeReader(Reader):
    name = benchmark = "spatialtree"

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not {"doc_id", _METRIC} <= probe.keys:
            return []
        samples = lmms_eval.parse_path(probe.path)
        return [RunSource(self.locate(probe.file, samples.recency), {"modality": "text"} | samples.defaults)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        return collect_rows(_make_row(record, line) for line, record in read_records(source.origin.path))


def _make_row(record: JsonObject, line: int) -> Row:
    item = read_row_number(record, line)
    result = require_field(record, _METRIC, dict, line)
    depths = {int(key[1]): key[0] for name in result if (key := re.fullmatch(r"spatree([0-9]{1,3})", name))}
    tags = {depths[depth]: as_text(result[depths[depth]]) for depth in sorted(depths)}
    leaf = next(reversed(tags.values()), None) or "(no tag)"
    return Row(
        line=line,
        item=item,
        cluster=item,
        # The mark keeps a tag that is not a leaf from passing for the composite of the same name.
        task=f"{leaf} (tag)" if re.fullmatch(r"(overall|L[1-4])(_published|/.*)?", leaf) else leaf,
        score=as_score(result.get("score"), line),
        truth=as_text(record.get("target")),
        reply=read_reply(record.get("filtered_resps")),
        finish_reason=read_finish_reason(record),
        attributes=tags | {"doc_hash": as_text(record.get("doc_hash"))},
    )
