"""A simulated training study: two recipes of three seeds each, as a tree of checkpoints, on two benchmarks."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spatialiq.demo.study import Size
from spatialiq.output.data import to_csv
from spatialiq.paths import write_atomically
from spatialiq.table import Table

FOLDER = "training"
_BASE = "sim-base"
_N_SEEDS, _N_VIEWS = 3, 2
_TASKS = {"towers": ["visible", "hidden"], "rooms": ["distance", "direction"]}
# Training is on towers, so less of what it teaches carries over to rooms.
_TRANSFER = {"towers": 1.0, "rooms": 0.3}


def write_training(folder: Path, size: Size, study_seed: int) -> list[Path]:
    """Write a table for each checkpoint and benchmark, and return the files."""
    if not size.checkpoints:
        return []
    rng = np.random.default_rng([study_seed, 2])
    abilities = dict(_list_abilities(size.checkpoints, rng))
    settings = ['# Simulated runs.\n["."]\nsimulated = true\n']
    files = {}
    for benchmark, tasks in _TASKS.items():
        shape = (size.structures, _N_VIEWS, len(tasks))
        ease, truths = rng.normal(0, 0.9, (size.structures, 1, 1)) + np.zeros(shape), rng.integers(3, 20, shape)
        stated = truths.copy()
        if benchmark == "towers":  # One easy item has a wrong truth, for `items` to find.
            ease[0, 0, 0], stated[0, 0, 0] = 9, truths[0, 0, 0] + 10
        for place, ability in abilities.items():
            is_right = rng.random(shape) < 1 / (1 + np.exp(0.4 - ease - _TRANSFER[benchmark] * ability))
            answers = truths + np.where(is_right, 0, rng.choice([-2, -1, 1, 2], shape))
            files[f"{place}/{benchmark}.csv"] = _tabulate(tasks, answers, stated)
        settings.append(f'["{_BASE}/{benchmark}.csv"]\nmodel = "{_BASE}"\nbenchmark = "{benchmark}"\n')
    files["runs.toml"] = "\n".join(settings)
    for name, text in files.items():
        write_atomically(folder / FOLDER / name, text.encode())
    return [folder / FOLDER / name for name in files]


def _list_abilities(n_steps: int, rng: np.random.Generator) -> Iterator[tuple[str, float]]:
    """Yield each run's folder and its ability. One recipe goes on learning, and the other stops early."""
    yield _BASE, 0.0
    for recipe, (most, pace) in {"sim-sft": (0.5, 0.3), "sim-grpo": (1.3, 0.6)}.items():
        for seed in range(1, _N_SEEDS + 1):
            luck = rng.normal(0, 0.1)
            for step in range(1, n_steps + 1):
                yield f"{recipe}/seed{seed}/checkpoint-{100 * step}", luck + most * (1 - pace**step)


def _tabulate(tasks: list[str], answers: np.ndarray, truths: np.ndarray) -> str:
    rows = []
    for (scene, view, task), answer in np.ndenumerate(answers):
        item, truth = f"{scene}-{view}-{tasks[task]}", int(truths[scene, view, task])
        reply = f"A simulated reply. The answer is {answer}."
        rows.append((item, f"scene{scene}", tasks[task], int(answer == truth), int(answer), truth, reply))
    return to_csv(Table(["item", "cluster", "task", "score", "prediction", "truth", "reply"], list(rows)))
