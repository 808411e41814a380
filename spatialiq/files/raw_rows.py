"""Rows of text before the header is known. Every kind of table is decoded to these first."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

HEADER_WITHIN_ROWS = 100


@dataclass(frozen=True)
class RawRows:
    rows: list[list[str]]
    lines: Sequence[int]  # Each row starts on this line of the file.
    notes: list[str] = field(default_factory=list)
    has_header: bool = True  # A later batch of a file may lack one.
    has_decimal_commas: bool = False
    lacks_final_newline: bool = False


def column_name(cell: str) -> str:
    """Return a header cell without regard to case, padding, or how its words are joined."""
    return re.sub(r"[\s_-]+", "_", cell.replace("\ufeff", "").strip().lower())


@lru_cache(1000)
def key_name(key: str) -> str:
    """Return `column_name` of a JSON key. Every record of a log has the same few."""
    return column_name(key)


def names_column(row: Collection[str], key: str) -> bool:
    # The search for a cell that ends like the key only spares most rows the slower, exact test.
    last_word = re.escape(key.rpartition("_")[2])
    return bool(re.search(rf"{last_word}\s*\0", "\0".join(row).lower() + "\0")) and key in map(column_name, set(row))


def find_header(rows: list[list[str]], key: str) -> int | None:
    """Return the index of the fullest early row that names the key column. The rows above it are titles."""
    candidates = [index for index, row in enumerate(rows[:HEADER_WITHIN_ROWS]) if names_column(row, key)]
    return max(candidates, key=lambda index: len({*map(column_name, rows[index])} - {""}), default=None)
