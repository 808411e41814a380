"""Deciding what a run is. This is the only place that reads meaning into a name."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.shape import EXTENSIONS
from spatialiq.warehouse.run_names import run_name

_FILE_NAMES = [
    ("text", r"eval_raw_(.+)_text"),
    ("text", r"eval_raw_(human)_frq"),
    ("mcq", r"eval_raw_(.+)_mcq"),
    ("image", r"eval_raw_image_(.+)"),
    ("image", r"eval_raw_(.+)_image"),
]
# How browsers, file managers and scripts mark a copy. It must not pass for part of an image model's name.
_COPY = re.compile(r"( \([0-9]+\)| copy( [0-9]+)?|\.(bak|old|orig|part|partial|tmp))$", re.IGNORECASE)
_CHOICES = re.compile(r"(.+?)[-_]?([2-9])CQ", re.IGNORECASE)
_DEFAULT_CHOICES = 5
_STEP = re.compile(r"(.+?)[-_./](?:global[-_])?(?:step|checkpoint|ckpt|iter|epoch)[-_=]?([0-9]{1,18})", re.IGNORECASE)
_CHECKPOINT_PREFIXES = ("dapo", "sft-", "qwen2.5-vl")
_CHECKPOINT_FOLDERS = {"trained_ckpts", "eval_raw_trained_ckpts"}

Identity = tuple[str, str, str, tuple[tuple[str, str], ...]]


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

    @cached_property
    def identity(self) -> Identity:
        return self.benchmark, self.model, self.modality, tuple(sorted(self.condition.items()))

    @property
    def name(self) -> str:
        return run_name(vars(self))


def from_file_name(path: Path) -> Settings:
    """The model, modality and choices that a file's name gives, or nothing."""
    extension = next((each for each in EXTENSIONS if path.name.lower().endswith(each)), None)
    if extension is None or _COPY.search(path.name[: -len(extension)]):
        return {}
    for modality, pattern in _FILE_NAMES:
        if match := re.fullmatch(pattern, path.name[: -len(extension)], re.IGNORECASE):
            choices = _CHOICES.fullmatch(match[1]) if modality == "mcq" else None
            return {"model": match[1], "modality": modality} | ({"choices": int(choices[2])} if choices else {})
    return {}


def describe(path: Path, settings: Settings) -> RunSpec:
    """The Spatial-IQ run in a file. Its name and the settings together must give a model and a modality."""
    named = from_file_name(path)
    model = unicodedata.normalize("NFC", (named | settings)["model"]).strip()
    modality = (named | settings)["modality"]
    base_model, choices = model, None
    if modality == "mcq":
        model, base_model, choices = _with_choices(model, settings, named)
    elif "choices" in settings:
        raise BadFileError(f"choices are set, but the run's modality is {modality}. Set that to mcq, or drop them.")
    if "condition" in settings:
        raise BadFileError("a Spatial-IQ run has no condition. Tell runs apart by their model.")
    decided = {"benchmark": DEFAULT_BENCHMARK, "model": model, "modality": modality}
    return _spec({"role": _role(path, base_model, modality)} | settings | decided, base_model, choices)


def describe_other(settings: Settings) -> RunSpec:
    """A run of any other benchmark, from its reader's defaults and the user's settings."""
    model = unicodedata.normalize("NFC", settings["model"]).strip()
    role = "human" if model.lower() == "human" else "model"
    return _spec({"role": role} | settings | {"model": model}, model, settings.get("choices"))


def _spec(settings: Settings, base_model: str, choices: int | None) -> RunSpec:
    step, model = _STEP.fullmatch(base_model), settings["model"]
    return RunSpec(
        benchmark=settings["benchmark"],
        model=model,
        modality=settings["modality"],
        condition=dict(sorted(settings.get("condition", {}).items())),
        role=settings["role"],
        base_model=base_model,
        n_choices=choices,
        family=settings.get("family") or (step[1] if step else model),
        step=settings.get("step", int(step[2]) if step else None),
        display_name=settings.get("display_name"),
        is_simulated=settings.get("simulated", False),
    )


def _with_choices(model: str, settings: Settings, named: Settings) -> tuple[str, str, int]:
    """The id, the id without its number of choices, and that number."""
    suffixed = _CHOICES.fullmatch(model)
    base_model, in_id = (suffixed[1], int(suffixed[2])) if suffixed else (model, None)
    choices = settings.get("choices") or in_id or named.get("choices", _DEFAULT_CHOICES)
    if choices == in_id:
        return model, base_model, choices
    if in_id and "model" in settings:
        raise BadFileError(f"the model id {model} says {in_id} choices, but {choices} are set. Change one.")
    return (base_model if choices == _DEFAULT_CHOICES else f"{base_model}{choices}CQ"), base_model, choices


def _role(path: Path, base_model: str, modality: str) -> str:
    if base_model.lower() == "human":
        return "human"
    is_trained = base_model.lower().startswith(_CHECKPOINT_PREFIXES) or _CHECKPOINT_FOLDERS & set(path.parent.parts)
    return "checkpoint" if modality == "text" and is_trained else "model"
