"""What a run is. This is decided once, at ingest, and nothing later reads meaning into a name."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.warehouse.runs import STEP_WORD, run_name

# The keys and values of a runs.toml entry. They are stored as JSON, so they stay a plain dict once validated.
Settings = dict[str, Any]
# A run's benchmark, model, modality and condition.
Identity = tuple[str, str, str, tuple[tuple[str, str], ...]]

_STEP = re.compile(rf"(?P<family>.+?)[-_./]{STEP_WORD}[-_=]?(?P<step>[0-9]{{1,18}})", re.IGNORECASE)
# In a model's name such as Seed1.5-VL, the number is a version.
_SEED = re.compile(r"(?:^|[-_./])seed[-_]?([0-9]{1,18})(?![.][0-9])(?:$|[-_./])", re.IGNORECASE)


@dataclass(frozen=True)
class RunSpec:
    """The columns of `raw.runs` that names and settings decide."""

    benchmark: str
    model: str
    modality: str
    condition: dict[str, str]
    role: str
    base_model: str
    n_choices: int | None
    family: str
    step: int | None
    display_name: str | None
    is_simulated: bool
    seed: int | None
    recipe: str
    step_unit: str | None

    @cached_property
    def identity(self) -> Identity:
        return self.benchmark, self.model, self.modality, tuple(sorted(self.condition.items()))

    @property
    def name(self) -> str:
        return run_name(self)


def merge_settings(earlier: Settings, later: Settings) -> Settings:
    """The later settings win, within a condition and the columns too."""
    tables = {name: earlier.get(name, {}) | later.get(name, {}) for name in ("condition", "columns")}
    return earlier | later | {name: table for name, table in tables.items() if table}


def normalise_model(model: str) -> str:
    return unicodedata.normalize("NFC", model).strip()


def as_benchmark_name(text: str) -> str:
    """A benchmark's name is also that of a folder, so it has only letters, digits, - and _."""
    name = re.sub(r"[^\w-]+", "_", text).strip("_-") or "unnamed"
    # Two long names that begin alike must stay two benchmarks.
    return name if len(name) <= 61 else f"{name[:52]}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def make_run_spec(settings: Settings, base_model: str | None = None) -> RunSpec:
    """Fill in what the settings leave open. They must give the benchmark, the model and the modality."""
    model = normalise_model(settings["model"])
    base_model = base_model or model
    if "seed" in settings:
        seeded = _add_seed(base_model, settings["seed"])
        model, base_model = seeded + model.removeprefix(base_model), seeded
    seed = _SEED.search(base_model)
    checkpoint = _STEP.fullmatch(base_model)
    family = settings.get("family") or (checkpoint["family"] if checkpoint else model)
    step = settings.get("step", int(checkpoint["step"]) if checkpoint else None)
    is_epoch = checkpoint and checkpoint[2].lower() == "epoch" and int(checkpoint["step"]) == step
    return RunSpec(
        benchmark=settings["benchmark"],
        model=model,
        modality=settings["modality"],
        condition=dict(sorted(settings.get("condition", {}).items())),
        role=settings.get("role", "human" if base_model.lower() == "human" else "model"),
        base_model=base_model,
        n_choices=settings.get("choices"),
        family=family,
        step=step,
        display_name=settings.get("display_name"),
        is_simulated=settings.get("simulated", False),
        seed=int(seed[1]) if seed else None,
        recipe=settings.get("recipe") or _drop_seed(base_model if family == model else family),
        step_unit=None if step is None else settings.get("step_unit", "epoch" if is_epoch else "step"),
    )


def name_checkpoint(model: str, seed: int | None, step: int | None, step_unit: str | None) -> str:
    """Return an id such as `grpo-seed1-step400`. A seed or a step that the model's id already has is not repeated."""
    if seed is not None:
        model = _add_seed(model, seed)
    named = _STEP.fullmatch(model)
    return model if step is None or (named and int(named["step"]) == step) else f"{model}-{step_unit}{step}"


def _drop_seed(family: str) -> str:
    """Take out the seed together with one separator. A family that is only a seed stays as it is."""
    if not (seed := _SEED.search(family)):
        return family
    before, after = family[: seed.start()], family[seed.end(1) :]
    return (before + after if before else after[1:]) or family


def _add_seed(model: str, seed: int) -> str:
    """Another seed is another model id. The seed goes before any step, so that each seed's steps are one family."""
    if named := _SEED.search(model):
        if int(named[1]) != seed:
            raise BadFileError(f"the model id {model} says seed {named[1]}, but the seed is set to {seed}. Change one.")
        return model
    family = checkpoint["family"] if (checkpoint := _STEP.fullmatch(model)) else model
    return f"{family}-seed{seed}{model.removeprefix(family)}"
