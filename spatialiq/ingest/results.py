"""A run's rows as every reader gives them: columns of text, in which an empty cell is a blank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Column = Sequence[str]


class Items(NamedTuple):
    """In the order of the file."""

    names: Column
    lines: Sequence[int]
    attributes: Column  # Each a JSON object of texts.
    cluster_of: Callable[[str], str]


class Responses(NamedTuple):
    """Some of a run's responses. A part that they all lack is None."""

    items: Column
    tasks: Column
    scores: Column | None
    predictions: Column | None
    truths: Column | None
    labels: Column | None
    replies: Column | None


@dataclass(frozen=True)
class Results:
    items: Items
    responses: list[Responses]
    notes: list[str]
    had_to_choose: bool  # Between differing rows for one item.


# Reads a run's files, given its modality and which duplicates to keep.
Read = Callable[[str, str | None], Results]


def encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
