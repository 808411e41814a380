"""Simulated result files of the further benchmarks."""

import json
from pathlib import Path


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text if isinstance(text, str) else "".join(json.dumps(each) + "\n" for each in text))
    return path


def tree(**leaves):
    scored = [(leaf, score) for leaf, scores in leaves.items() for score in scores]
    return [
        {"doc_id": [n, float(n), str(n)][n % 3], "SpaTreeBench": {"score": score, "spatree2": leaf}}
        for n, (leaf, score) in enumerate(scored)
    ]


def question_log(path, scores, mode=""):
    log = {"DirectionEvaluationTask": {f"q{n}": {"evaluation_log": {"score": each}} for n, each in enumerate(scores)}}
    return write(f"{path}/evaluation_turn_logs{'_' if mode else ''}{mode}.json", json.dumps(log, indent=2))
