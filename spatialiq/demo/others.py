"""The rest of the simulated study: a harness's output folder, and a benchmark of the lab's own."""

import json
from pathlib import Path

import numpy as np

from spatialiq.demo.study import Size
from spatialiq.output.data import to_csv
from spatialiq.paths import write_atomically
from spatialiq.table import Table

_FOLDERS = ("lmms-eval", "mazes")
_STAMP = "20260101_120000"
_CATEGORIES = ("Action Reasoning", "Multi-view Reasoning", "Spatial Reasoning", "Trajectory Reasoning")
_N_REPEATS = 3
_MAZES = """\
# A simulated benchmark, whose table has names of its own.
name = "mazes"
title = "Mazes"
chance = 0.25
factors = ["size"]
tasks.route.needs = ["exit"]

[columns]
item = "maze"
task = "question"
score = "solved"
repeat = "attempt"
"""


def write_others(folder: Path, size: Size, study_seed: int) -> list[Path]:
    """Write both for each of the study's models, and return the files."""
    rng = np.random.default_rng([study_seed, 1])
    abilities = {f"sim-vlm-{index + 1}": 0.9 - 2 * ((index * 0.618) % 1) for index in range(size.models)}
    files = {"mazes/benchmark.toml": _MAZES, "mazes/results.csv": _simulate_mazes(abilities, size.structures, rng)}
    difficulty = rng.normal(0, 1, 2 * size.structures)
    for model, ability in abilities.items():
        is_right = _draw_answers(ability - difficulty, rng).tolist()
        files[f"lmms-eval/{model}/{_STAMP}_samples_erqa.jsonl"] = _write_samples(is_right)
        totals = {"erqa": {"erqa_acc,none": sum(is_right) / len(is_right)}}
        files[f"lmms-eval/{model}/{_STAMP}_results.json"] = json.dumps(
            {"results": totals, "configs": {}, "model_name": model}, indent=2
        )
    files |= {f"{name}/runs.toml": '# Simulated runs.\n["."]\nsimulated = true\n' for name in _FOLDERS}
    for name, text in files.items():
        write_atomically(folder / name, text.encode())
    return [folder / name for name in files]


def _draw_answers(logits: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A model that does not know an answer guesses among four options."""
    return np.asarray(rng.random(logits.shape) < 0.25 + 0.75 / (1 + np.exp(-logits)))


def _write_samples(is_right: list[bool]) -> str:
    records = [
        {
            "doc_id": row,
            "target": "ABCD"[row % 4],
            "filtered_resps": "ABCD"[(row + (not right)) % 4],
            "erqa_acc": {"id": f"sim_{row}", "sub_task": _CATEGORIES[row // 4 % 4], "is_correct": right},
        }
        for row, right in enumerate(is_right)
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def _simulate_mazes(abilities: dict[str, float], n_mazes: int, rng: np.random.Generator) -> str:
    sizes = rng.choice([5, 9, 13], n_mazes)
    difficulty = (sizes - 9) / 4 + rng.normal(0, 0.7, n_mazes)
    rows = []
    for model, ability in abilities.items():
        for attempt in range(1, _N_REPEATS + 1):
            finds_exit = _draw_answers(ability + 1 - difficulty, rng)
            finds_route = _draw_answers(ability - 2 + 2 * finds_exit - difficulty, rng)
            rows += [
                (model, f"maze{maze}", int(sizes[maze]), question, attempt, int(solved[maze]))
                for question, solved in (("exit", finds_exit), ("route", finds_route))
                for maze in range(n_mazes)
            ]
    return to_csv(Table(["model", "maze", "size", "question", "attempt", "solved"], list(rows)))
