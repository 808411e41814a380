"""Small pieces of messages."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s"


def listed(words: Sequence[str], conjunction: str = "and", most: int | None = None) -> str:
    """As in a sentence. Beyond `most`, the last ones are only counted."""
    if most is not None and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def make_labels_unique(labels: Mapping[str, str]) -> dict[str, str]:
    """Add its key, in brackets, to each label that several keys share."""
    times_used = Counter(labels.values())
    return {key: label if times_used[label] == 1 else f"{label} ({key})" for key, label in labels.items()}


def percent(rate: float) -> str:
    """Never rounded to a false 0% or 100%."""
    return "<0.1%" if 0 < rate < 0.0005 else ">99.9%" if 0.9995 <= rate < 1 else f"{100 * rate:z.1f}%"


def points(difference: float) -> str:
    """The order of a sum's terms must not decide which way a half is rounded, so that noise is dropped first."""
    return f"{round(100 * difference, 10):+.1f}" if abs(difference) > 1e-12 else "0.0"


def short_of_baseline(baseline: float | None, accuracy: float, ci_low: float | None) -> str:
    """Say how a score falls short of its baseline, as the check `not_above_baseline` does. Otherwise say nothing."""
    if baseline is None or (accuracy if ci_low is None else ci_low) > baseline:
        return ""
    return "below" if accuracy < baseline else "not clearly above"


def natural(name: str) -> str:
    """A sort key that puts step500 before step1000."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())


def quote(value: str, limit: int = 120) -> str:
    return f'"{value}"' if len(value) <= limit else f'"{value[:limit]}…"'


def suggest(name: str, choices: Iterable[str]) -> str:
    """A sentence to append that offers the closest choices, or nothing."""
    close = difflib.get_close_matches(name, list(choices))
    return f" Did you mean {' or '.join(close)}?" if close else ""


def short_path(path: Path) -> str:
    """The path as the user would type it from the current folder."""
    try:
        return min(os.path.relpath(path), str(path), key=len)
    except ValueError:  # On another drive.
        return str(path)
