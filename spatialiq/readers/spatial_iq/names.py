"""What the names of Spatial-IQ's files and models say about a run."""

import re
from pathlib import Path

from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import TABLE_EXTENSIONS
from spatialiq.readers.runs import RunSpec, Settings, make_run_spec, normalise_model

_MODALITIES = ("text", "mcq", "image")
_FILE_NAMES = [
    ("text", r"eval_raw_(.+)_text"),
    ("text", r"eval_raw_(human)_frq"),
    ("mcq", r"eval_raw_(.+)_mcq"),
    ("image", r"eval_raw_image_(.+)"),
    ("image", r"eval_raw_(.+)_image"),
]
# Browsers, file managers and scripts mark a copy like this. The mark must not pass for part of an image model's name.
_COPY = re.compile(r"( \([0-9]+\)| copy( [0-9]+)?|\.(bak|old|orig|part|partial|tmp))$", re.IGNORECASE)
_CHOICES = re.compile(r"(.+?)[-_]?([2-9])CQ", re.IGNORECASE)
_DEFAULT_CHOICES = 5
_CHECKPOINT_PREFIXES = ("dapo", "sft-", "qwen2.5-vl")
_CHECKPOINT_FOLDERS = {"trained_ckpts", "eval_raw_trained_ckpts"}


def parse_file_name(path: Path) -> Settings:
    """Return the model, modality and choices that a file's name gives, or nothing."""
    extension = next((each for each in TABLE_EXTENSIONS if path.name.lower().endswith(each)), None)
    if extension is None or _COPY.search(path.name[: -len(extension)]):
        return {}
    for modality, pattern in _FILE_NAMES:
        if match := re.fullmatch(pattern, path.name[: -len(extension)], re.IGNORECASE):
            return describe_model(match[1], modality)
    return {}


def describe_model(model: str | None, modality: str) -> Settings:
    """Return the defaults for a model's id as a file's name spells it, which may end in its number of choices."""
    if not model:
        return {"modality": modality}
    choices = _CHOICES.fullmatch(model) if modality == "mcq" else None
    return {"model": model, "modality": modality} | ({"choices": int(choices[2])} if choices else {})


def describe_run(path: Path, defaults: Settings, settings: Settings) -> RunSpec:
    """Decide what the run in a file is. The defaults and the user's settings must give a model and a modality."""
    stated = defaults | settings
    model, modality = normalise_model(stated["model"]), stated["modality"]
    if modality not in _MODALITIES:
        raise BadFileError(f"a Spatial-IQ run's modality must be text, mcq or image, not {modality!r}.")
    if "condition" in settings:
        raise BadFileError("a Spatial-IQ run has no condition. Tell runs apart by their model.")
    base_model, choices = model, None
    if modality == "mcq":
        model, base_model, choices = _resolve_choices(model, defaults, settings)
    elif "choices" in settings:
        raise BadFileError(f"choices are set, but the run's modality is {modality}. Set that to mcq, or drop them.")
    if modality == "text" and _is_checkpoint(path, base_model):
        stated.setdefault("role", "checkpoint")
    return make_run_spec(stated | {"model": model, "choices": choices}, base_model)


def _resolve_choices(model: str, defaults: Settings, settings: Settings) -> tuple[str, str, int]:
    """Return the model's id, the id without its number of choices, and that number."""
    suffixed = _CHOICES.fullmatch(model)
    base_model, in_id = (suffixed[1], int(suffixed[2])) if suffixed else (model, None)
    choices = settings.get("choices") or in_id or defaults.get("choices", _DEFAULT_CHOICES)
    if choices == in_id:
        return model, base_model, choices
    if in_id and "model" in settings:
        raise BadFileError(f"the model id {model} says {in_id} choices, but {choices} are set. Change one.")
    return (base_model if choices == _DEFAULT_CHOICES else f"{base_model}{choices}CQ"), base_model, choices


def _is_checkpoint(path: Path, model: str) -> bool:
    is_in_their_folder = bool(_CHECKPOINT_FOLDERS.intersection(path.parent.parts))
    return model.lower() != "human" and (model.lower().startswith(_CHECKPOINT_PREFIXES) or is_in_their_folder)
