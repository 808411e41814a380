"""Simulated inputs for the benchmarks."""

import base64
import csv
import json
import random

import numpy as np
import pandas as pd

_WORDS = ["the", "left", "cube", "is", "behind,", '"so"', "three\n", "sphere", "count", "then"]


def write_scores(path, models, n_tasks, n_items, seed=0):
    """Write a plain table in which each model answers `n_items` items of each task, four to a cluster."""
    rng, items = np.random.default_rng(seed), np.arange(n_tasks * n_items)
    ease, truths = rng.normal(size=len(items)), rng.integers(4, size=len(items))
    shared = {
        "task": [f"task{item // n_items}" for item in items],
        "item": [f"q{item}" for item in items],
        "cluster": [f"scene{item // 4}" for item in items],
        "truth": np.array([*"ABCD"])[truths],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        for number, model in enumerate(models):
            is_right = rng.logistic(size=len(items)) < ease + rng.normal(scale=0.5)
            answers = (truths + np.where(is_right, 0, rng.integers(1, 4, size=len(items)))) % 4
            own = {"model": model, **shared, "prediction": np.array([*"ABCD"])[answers], "score": is_right.astype(int)}
            pd.DataFrame(own).to_csv(file, header=number == 0, index=False)
    return path


def name_models(n):
    return [f"model-{number}" for number in range(n)]


def make_reply(n_words):
    return " ".join(random.Random(0).choices(_WORDS, k=n_words))


def make_image():
    return base64.b64encode(random.Random(0).randbytes(75_000)).decode()


def make_log_record(number, reply, question=""):
    """Return one line of lmms-eval's samples."""
    doc = {"question": question, "options": ["left", "right", "above", "below"]}
    return {"doc_id": number, "doc": doc, "target": "A", "filtered_resps": f"{number} {reply}", "acc": number % 3 // 2}


def write_until(path, n_bytes, make_record):
    """Write records as CSV or JSON Lines until the file is this large, and return their number."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        size = table.writerow(make_record(0)) if path.suffix == ".csv" else 0
        n_rows = 0
        while size < n_bytes:
            record, n_rows = make_record(n_rows), n_rows + 1
            size += table.writerow(record.values()) if path.suffix == ".csv" else file.write(json.dumps(record) + "\n")
    return n_rows
