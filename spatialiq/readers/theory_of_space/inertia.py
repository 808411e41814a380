"""Position inertia, for a scene whose summary lacks it: how far a moved object is still placed where it used to be."""

import math
from pathlib import Path
from statistics import fmean
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.files.records import read_records


def compute_inertia(revision_log: Path) -> list[float]:
    """Return a value from -1 to 1 for each moved object that the model placed wrongly both before and after."""
    with BadFileError.in_file(revision_log):
        turns = [turn for _, turn in read_records(revision_log)]
        if not turns:
            raise BadFileError("it has no turns, though its scene has a revision score. Write it again, or delete it.")
        try:
            probes = [probe for turn in turns if (probe := (turn.get("false_belief_log") or {}).get("cogmap_log"))]
            # How far the model's unmoved objects stray says what counts as staying put.
            strays = [_read_number(each) for probe in probes for each in probe.get("unchanged_dists_sq") or []]
            spread = fmean(strays or [1])
            moved = [each for probe in probes for each in (probe.get("inertia_data_per_object") or {}).values()]
            return [value for each in moved if (value := _measure_object(each, spread)) is not None]
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
            raise BadFileError(
                "a turn's cogmap_log should have numbers in unchanged_dists_sq, and old_pos, new_pos and gt_pos for "
                f"each object of inertia_data_per_object ({error}). Write it again, or delete it."
            ) from error


def _read_number(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(f"one is {value}")
    return number


def _measure_object(places: dict[str, Any], spread: float) -> float | None:
    old, new, truth = (complex(*map(_read_number, places[name])) for name in ("old_pos", "new_pos", "gt_pos"))
    if truth in (old, new):
        return None
    cosine = ((old - truth) * (new - truth).conjugate()).real / (abs(old - truth) * abs(new - truth))
    return cosine * (math.exp(-(abs(new - old) ** 2) / (2 * spread)) if spread else 1)
