"""Rows of text, as every kind of file is decoded to, before the header is known."""

import re
from dataclasses import dataclass, field

HEADER_WITHIN_ROWS = 100


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    lines: list[int]  # Where each row starts in the file.
    notes: list[str] = field(default_factory=list)
    decimal_comma: bool = False
    may_be_cut: bool = False  # No final newline shows that the last cell is complete.


def column_name(cell: str) -> str:
    """A header cell without regard to case, padding, or how its words are joined."""
    return re.sub(r"[\s_-]+", "_", cell.replace("\ufeff", "").strip().lower())


def names_column(row: list[str], key: str) -> bool:
    # The search only spares most rows the slower, exact test.
    return bool(re.search(rf"{key}\s*\0", "\0".join(row).lower() + "\0")) and key in map(column_name, row)


def find_header(rows: list[list[str]], key: str) -> int | None:
    """The index of the fullest early row that names the key column. Rows above it are titles."""
    candidates = [index for index, row in enumerate(rows[:HEADER_WITHIN_ROWS]) if names_column(row, key)]
    return max(candidates, key=lambda index: len({*map(column_name, rows[index])} - {""}), default=None)
