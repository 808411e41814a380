"""Small pieces of messages."""

import difflib
import os
from collections.abc import Iterable
from pathlib import Path


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s"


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
