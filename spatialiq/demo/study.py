"""A whole simulated study, written as the result files that a lab would have."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.demo.responders import Columns, Responder, Sitting
from spatialiq.demo.stacks import Scenes, simulate_scenes
from spatialiq.output.data import to_csv
from spatialiq.paths import write_atomically
from spatialiq.progress import Track, untracked
from spatialiq.table import Table


@dataclass(frozen=True)
class Size:
    structures: int
    models: int
    checkpoints: int


@dataclass(frozen=True)
class _Run:
    model: str
    modality: str
    responder: Responder
    role: str = "model"
    n_choices: int = 5

    @property
    def file_name(self) -> str:
        return f"eval_raw_{self.model}_{self.modality}.csv"


def write_study(folder: Path, size: Size, study_seed: int = 0, track: Track = untracked) -> list[Path]:
    """Write the runs and a `runs.toml` that marks them as simulated. Returns the runs' files.

    A run's answers depend on the seed, the scenes and its own name, so adding runs leaves the others as they were.
    """
    rng = np.random.default_rng(study_seed)
    scenes = simulate_scenes(size.structures, rng)
    difficulty = rng.normal(0, 0.9, size.structures)
    runs = list(_runs(size))
    for run in track("Simulating runs", runs):
        own_rng = np.random.default_rng([study_seed, zlib.crc32(run.file_name.encode())])
        answers = _answers(run, Sitting(run.responder, scenes, difficulty, own_rng))
        write_atomically(folder / run.file_name, _to_csv(scenes, answers))
    entries = [f'["{run.file_name}"]\nrole = "{run.role}"\nsimulated = true\n' for run in runs]
    write_atomically(folder / "runs.toml", "\n".join(["# Simulated runs.\n", *entries]).encode())
    return [folder / run.file_name for run in runs]


def _runs(size: Size) -> Iterator[_Run]:
    human = Responder(ability=3.2, adds_up=0.75)
    yield _Run("sim-human", "text", human, role="human")
    yield _Run("sim-human", "mcq", human, role="human")
    for index in range(size.models):
        # Steps of the golden ratio spread any number of models evenly over the range.
        weakness = (index * 0.618) % 1
        name, responder = f"sim-vlm-{index + 1}", Responder(0.9 - 2.6 * weakness, 0.7 - 0.5 * weakness)
        yield _Run(name, "text", responder)
        yield _Run(name, "mcq", responder)
        if index < (size.models + 1) // 2:
            yield from (_Run(f"{name}-{n}CQ", "mcq", responder, n_choices=n) for n in (3, 4))
            yield _Run(f"sim-editor-{index + 1}", "image", Responder(responder.ability - 1.2, adds_up=0.2))
    for index in range(size.checkpoints):
        learned = 1 - 0.6**index
        responder = Responder(ability=-0.8 + 3.4 * learned, adds_up=0.5 + 0.45 * learned)
        yield _Run(f"sim-tuned-step{500 * index}", "text", responder, role="checkpoint")


def _answers(run: _Run, sitting: Sitting) -> Columns:
    tasks = list(builtin_benchmark("spatial_iq").tasks)
    if run.modality == "mcq":
        return sitting.as_choices(tasks, run.n_choices)
    if run.modality == "image":
        return sitting.as_images(tasks)
    # As in the paper, text runs do not name the object, and checkpoints skip mental rotation.
    skipped = {"task1", "task10", "task11"} if run.role == "checkpoint" else {"task1"}
    return sitting.in_text([task for task in tasks if task not in skipped])


def _to_csv(scenes: Scenes, answers: Columns) -> bytes:
    columns = {"view": scenes.views, "object_type": scenes.object_type}
    columns |= {name: values.tolist() for name, values in (scenes.facts | answers).items()}
    return to_csv(Table(list(columns), list(zip(*columns.values(), strict=True)))).encode()
