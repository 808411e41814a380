"""Writing small, simulated outputs in each harness's layout."""

import json
import zipfile
from pathlib import Path

from support import write_table


def write_json(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = content if path.suffix == ".jsonl" else [content]
    path.write_text("".join(json.dumps(each) + "\n" for each in lines), encoding="utf-8")
    return path


def write_lmms_eval(task, metrics, totals, *, folder="out/sim__a", stamp="20260101_120000", **summary):
    """`metrics` has a dict of values for each record. Without `totals`, there is no results file."""
    records = [{"doc_id": at, "target": "A", "filtered_resps": ["A"], **each} for at, each in enumerate(metrics)]
    if totals is not None:
        results = {"results": {task: {f"{name},none": value for name, value in totals.items()}}}
        write_json(f"{folder}/{stamp}_results.json", results | {"configs": {}, "model_name": "sim/a"} | summary)
    return write_json(f"{folder}/{stamp}_samples_{task}.jsonl", records)


def write_vlmevalkit(name, hits, totals=None, *, folder="out/sim_a", **columns):
    """`name` is the dataset with the scored table's ending, and `totals` maps a file's ending to its text."""
    model = Path(folder).parts[1]
    columns = {"index": range(len(hits)), "prediction": ["A"] * len(hits), "hit": hits} | columns
    columns = {key: values for key, values in columns.items() if values is not None}
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    path = write_table(f"{folder}/{model}_{name}.csv", records)
    for ending, text in (totals or {}).items():
        path.with_name(f"{model}_{ending}").write_text(text, encoding="utf-8")
    return path


def write_inspect(path, values, total, *, epochs=1, sample=None, **spec):
    """`values` has a value for each sample and epoch, with the epochs varying fastest."""
    samples = [
        {"id": at // epochs, "epoch": 1 + at % epochs, "target": "A", "scores": {"match": {"value": value}}}
        | (sample or {})
        for at, value in enumerate(values)
    ]
    header = {
        "version": 2,
        "status": "success",
        "eval": {"task": "shapes", "model": "sim/a", "created": "2026-01-01T12:00:00+00:00"}
        | {"config": {"epochs": epochs}}
        | spec,
        "results": {"scores": [{"name": "match", "scorer": "match", "metrics": {"accuracy": {"value": total}}}]},
    }
    if Path(path).suffix == ".json":
        return write_json(path, header | {"samples": samples})
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for each in samples:
            archive.writestr(f"samples/{each['id']}_epoch_{each['epoch']}.json", json.dumps(each))
        archive.writestr("header.json", json.dumps(header))
    return Path(path)
