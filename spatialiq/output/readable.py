"""The forms for people, which round to six decimals."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from rich.cells import cell_len

from spatialiq.escapes import for_latex, for_markdown, one_line, printable
from spatialiq.output import markup
from spatialiq.table import Batches


def as_aligned(columns: Sequence[str], batches: Batches, width: float) -> Iterator[str]:
    """No cell is cut or wrapped. Columns that do not fit continue below, beside a repeat of the runs' names."""
    if list(columns) == ["explain_key", "explain_value"]:
        yield from (printable(plan) + "\n" for rows in batches for _, plan in rows)
        return
    is_numeric, batches = _numeric_columns(columns, batches)
    widths = [0] * len(columns)  # They only grow, so a long result stays aligned as far as it can.
    for number, rows in enumerate(batches):
        cells = [[one_line(name) for name in columns], *([one_line(_readable(each)) for each in row] for row in rows)]
        widths = [max(least, *(cell_len(row[index]) for row in cells)) for index, least in enumerate(widths)]
        cells.insert(1, ["-" * each for each in widths])
        padded = [
            [
                gap + cell if is_right else cell + gap
                for cell, size, is_right in zip(row, widths, is_numeric, strict=True)
                for gap in [" " * (size - cell_len(cell))]
            ]
            for row in cells
        ]
        blocks = column_blocks(widths, list(columns).index("model") if "model" in columns else 0, width)
        continues = number and len(blocks) == 1
        for index, block in enumerate(blocks):
            lines = ("  ".join(row[each] for each in block).rstrip() + "\n" for row in padded[2 if continues else 0 :])
            gap = "\n" if (number or index) and not continues else ""
            yield gap + "".join(lines)


def as_markdown(columns: Sequence[str], batches: Batches) -> Iterator[str]:
    is_numeric, batches = _numeric_columns(columns, batches)
    return markup.markdown_table(map(for_markdown, columns), is_numeric, _escaped(batches, for_markdown))


def as_latex(columns: Sequence[str], batches: Batches) -> Iterator[str]:
    is_numeric, batches = _numeric_columns(columns, batches)
    return markup.latex_tabular(map(for_latex, columns), is_numeric, _escaped(batches, for_latex))


def _escaped(batches: Batches, escape: Callable[[str], str]) -> Iterator[list[str]]:
    return ([escape(_readable(value)) for value in row] for rows in batches for row in rows)


def _numeric_columns(columns: Sequence[str], batches: Batches) -> tuple[list[bool], Batches]:
    """Judge the columns by the first batch, and put that back. There is always one, if only to carry the headings."""
    rest = iter(batches)
    first = next(rest, [])
    is_numeric = [any(type(row[index]) in (int, float, Decimal) for row in first) for index in range(len(columns))]
    return is_numeric, chain([first], rest)


def column_blocks(widths: list[int], key: int, width: float) -> list[list[int]]:
    """Split the columns into blocks that fit the width. Each block after the first starts with the key column."""
    blocks: list[list[int]] = [[]]
    for column in range(len(widths)):
        if blocks[-1] and sum(widths[each] + 2 for each in [*blocks[-1], column]) - 2 > width:
            blocks.append([] if column == key else [key])
        blocks[-1].append(column)
    return blocks


def _readable(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6f}" if value == 0 or 1e-4 <= abs(value) < 1e15 else f"{value:.2e}"
    return "" if value is None else str(value)
