"""The `*_responses.jsonl` of MindCube's own scripts, scored here by its scorer's rules."""

import re
from pathlib import Path

from spatialiq.files.probe import FileProbe
from spatialiq.files.records import JsonObject, as_text, read_records, require_field
from spatialiq.readers.interface import Context, Reader, RunSource
from spatialiq.readers.mindcube import BENCHMARK, letters, maps
from spatialiq.readers.rows import Row, RunRows, collect_rows, read_finish_reason
from spatialiq.readers.runs import RunSpec, Settings

_REPLY_KEYS = ("cogmap_gen_answer", "cogmap_answer", "answer")  # The first that a record has is its reply.
_TASKS = ("around", "rotation", "translation", "among")  # The first that an id holds is its task.
_ATTRIBUTES = ("category", "type", "meta_info", "model_type", "grounded_cogmap")
_CONFIGS = "raw_qa|ff_rsn|aug_cgmap_in|(?:aug|plain)_cgmap(?:_ffr)?_out|cgmap_in_ffr_out"
_NAME = re.compile(rf"MindCube_(?:(\w+?)_)??({_CONFIGS})_(.+)_responses\.jsonl(?:\.gz)?", re.IGNORECASE)


class NativeReader(Reader):
    name = "mindcube_native"
    version = 2
    benchmark = BENCHMARK

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not ({"id", "gt_answer"} <= probe.keys and probe.keys.intersection(_REPLY_KEYS)):
            return []
        return [RunSource(self.locate(probe.file), _parse_path(probe.path))]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        return collect_rows(_make_row(record, line) for line, record in read_records(source.origin.path))


def _parse_path(path: Path) -> Settings:
    defaults: Settings = {"modality": "text", "condition": {"harness": "native"}}
    if name := _NAME.fullmatch(path.name):
        split, config, model = name.groups()
        defaults["model"] = model
        defaults["condition"] |= {"split": (split or "full").lower().removesuffix("bench"), "config": config.lower()}
        # A tuned model is named only for its checkpoint folder.
        if step := re.fullmatch(r"checkpoint-([0-9]{1,18})", model):
            defaults |= {"role": "checkpoint", "family": path.parent.name, "step": int(step[1])}
            if path.parent.name == config:  # In a path such as sft/raw_qa/, the folder above names the training.
                training = path.parent.parent.name
                defaults["condition"]["training"] = training
                defaults |= {"family": f"{training}-{config}", "display_name": f"{training} {config} {model}"}
    return defaults


def _make_row(record: JsonObject, line: int) -> Row:
    item = require_field(record, "id", str, line)
    reply_key = next((key for key in _REPLY_KEYS if key in record), "answer")
    reply = as_text(require_field(record, reply_key, object, line))
    truth = as_text(record.get("gt_answer"))
    letter, attributes = letters.extract_letter(reply)
    if gold := record.get("grounded_cogmap"):
        stored_map = as_text(record.get("cognitive_map") or record.get(f"{reply_key}_cognitive_map"))
        attributes |= maps.measure_map(reply or "", gold, stored_map) | {"cognitive_map": stored_map}
    return Row(
        line=line,
        item=item,
        cluster="_".join(item.split("_")[:2]),
        task=next((task for task in _TASKS if task in item.lower()), "other"),
        score=float(letter == truth) if truth else None,
        prediction=letter,
        truth=truth,
        reply=reply,
        finish_reason=read_finish_reason(record),
        attributes=attributes | {name: as_text(record.get(name)) for name in _ATTRIBUTES},
    )
