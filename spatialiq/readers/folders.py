"""What the folders around a file say of its run, as in `grpo/seed1/checkpoint-400/`."""

import re
from dataclasses import dataclass
from pathlib import Path

from spatialiq.readers.runs import make_run_spec, name_checkpoint
from spatialiq.warehouse.runs import STEP_WORD

_STEP = re.compile(rf"{STEP_WORD}[-_=]?([0-9]{{1,18}})", re.IGNORECASE)
_SEED = re.compile(r"seed[-_=]?([0-9]{1,18})", re.IGNORECASE)
# Trainers and harnesses put folders of these names between a training run and its checkpoints.
_CONTAINERS = {"checkpoints", "ckpt", "ckpts", "eval", "evals", "outputs", "results", "saves", "seeds"}


@dataclass(frozen=True)
class TreePlace:
    """A file's place in a tree of training runs. It has a seed, a step, or both."""

    recipe: str
    seed: int | None
    step: int | None
    step_unit: str | None

    def fits(self, seed: int | None, step: int | None) -> bool:
        return self.seed in (None, seed) and self.step in (None, step)

    def name_run(self, own_model: str | None, *, keeps_model: bool) -> str:
        """Return the id. A file's own model may supply the step, or with `keeps_model` stand for the recipe."""
        model = own_model if own_model and keeps_model else self.recipe
        step, unit = self.step, self.step_unit
        if step is None and own_model and not keeps_model:
            step, unit = _find_step(own_model)
        return name_checkpoint(model, self.seed, step, unit)


def find_place(path: Path) -> TreePlace | None:
    """Read the seed and the step that are nearest to the file, and take the folder above them for the recipe."""
    names = [name for name in (*path.parent.parts[1:], name_file(path)) if name.lower() not in _CONTAINERS]
    seed = step = None
    for name in reversed(names):
        if step is None and (found := _STEP.fullmatch(name)):
            step = found
        elif seed is None and (found := _SEED.fullmatch(name)):
            seed = found
        elif seed or step:
            return TreePlace(name, int(seed[1]) if seed else None, *(_read_step(step) if step else (None, None)))
    return None


def name_file(path: Path) -> str:
    """Return the file's name without its extensions."""
    return re.sub(r"(\.\w+)?(\.gz)?$", "", path.name, count=1, flags=re.IGNORECASE)


def is_only_seed_or_step(name: str) -> bool:
    """Say whether a name is like `checkpoint-400` or `seed1/checkpoint-400`, which many training runs share."""
    return all(_STEP.fullmatch(part) or _SEED.fullmatch(part) for part in name.split("/"))


def _find_step(model: str) -> tuple[int | None, str | None]:
    if bare := _STEP.fullmatch(model):
        return _read_step(bare)
    spec = make_run_spec({"benchmark": "", "model": model, "modality": ""})
    return spec.step, spec.step_unit


def _read_step(match: re.Match[str]) -> tuple[int, str]:
    return int(match[2]), "epoch" if match[1].lower() == "epoch" else "step"
