"""The `*_responses.jsonl` of MindCube's own scripts, scored here by its scorer's rules."""

import re
from collections.abc import Iterator
from pathlib import Path

from spatialiq.ingest import records
from spatialiq.ingest.readers.mindcube import letters, maps
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.source import File, Source

REPLY_KEYS = ("cogmap_gen_answer", "cogmap_answer", "answer")  # The first that a record has.
_SETTINGS = ("around", "rotation", "translation", "among")  # The first that the id holds.
_KEPT = ("category", "type", "meta_info", "model_type", "grounded_cogmap")
_CONFIGS = "raw_qa|ff_rsn|aug_cgmap_in|(?:aug|plain)_cgmap(?:_ffr)?_out|cgmap_in_ffr_out"
_NAME = re.compile(rf"MindCube_(?:(\w+?)_)??({_CONFIGS})_(.+)_responses\.jsonl(?:\.gz)?", re.IGNORECASE)


def source(sample: Sample) -> Source:
    file = File.of(sample.path, sample.content)
    return Source.of_file("mindcube_native", 1, file, _from_path(file.path), from_rows(lambda: _rows(file)))


def _from_path(path: Path) -> Settings:
    defaults: Settings = {"benchmark": "mindcube", "modality": "text", "condition": {"harness": "native"}}
    if name := _NAME.fullmatch(path.name):
        split, config, model = name.groups()
        defaults["model"] = model
        defaults["condition"] |= {"split": (split or "full").lower().removesuffix("bench"), "config": config.lower()}
        # A tuned model is named only for its checkpoint folder.
        if step := re.fullmatch(r"checkpoint-([0-9]{1,18})", model):
            defaults |= {"role": "checkpoint", "family": path.parent.name, "step": int(step[1])}
            if path.parent.name == config:  # As in sft/raw_qa/, where the folder above names the training.
                training = path.parent.parent.name
                defaults["condition"]["training"] = training
                defaults |= {"family": f"{training}-{config}", "display_name": f"{training} {config} {model}"}
    return defaults


def _rows(file: File) -> Iterator[Row]:
    for line, record in records.records(records.decoded(file.read())):
        item = records.field(record, "id", str, line)
        reply = records.as_text(
            records.field(record, next((k for k in REPLY_KEYS if k in record), "answer"), object, line)
        )
        truth = records.as_text(record.get("gt_answer"))
        letter, attributes = letters.judged(reply)
        if gold := record.get("grounded_cogmap"):
            attributes |= maps.measured(reply or "", gold)
        yield Row(
            line=line,
            item=item,
            cluster="_".join(item.split("_")[:2]),
            task=next((setting for setting in _SETTINGS if setting in item.lower()), "other"),
            score=float(letter == truth) if truth else None,
            prediction=letter,
            truth=truth,
            reply=reply,
            attributes=attributes | {name: records.as_text(record.get(name)) for name in _KEPT},
        )
