"""A table as the page shows it: tasks by name and numbers rounded. Its download has the ids and every digit."""

import re
from dataclasses import dataclass

from markupsafe import Markup, escape

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.escapes import one_line
from spatialiq.output.data import to_csv
from spatialiq.report.html.packing import pack
from spatialiq.table import Table, holds_names

_NUMBER = re.compile(r"-?[0-9.]+(e[+-][0-9]+)?|")
# `p_boot_le0` is a share of the resamples, which can truly be 0.
_P_VALUE = re.compile(r"(?!p_boot_le0)(.*_)?p(_.*)?")
_UNDERFLOWED = "<td data-sort=0>&lt;1e-300"
_TASK_COLUMN = re.compile(
    r"(source_(.*_)?)?tasks?|prerequisites?|parent_[0-9]|dependent|target|edge|relation|component|first_failure"
)


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    is_numeric: list[bool]
    rows: list[Markup]  # The cells have no closing tags, which HTML allows and which would lengthen the page.


def make_grid(table: Table, benchmark: Benchmark | None = None) -> Grid:
    """Without a benchmark, the tasks keep their ids."""
    is_numeric, columns = [], []
    for index, name in enumerate(table.columns):
        cells = [_as_text(row[index]) for row in table.rows]
        distinct = set(cells)
        is_numeric.append(not holds_names(name) and all(map(_NUMBER.fullmatch, distinct)))
        if is_numeric[-1]:
            markup = {cell: _mark_up_number(cell) for cell in distinct}
            markup |= {"0.0": _UNDERFLOWED} if _P_VALUE.fullmatch(name) else {}
        elif benchmark and _TASK_COLUMN.fullmatch(name):
            markup = {cell: _mark_up_text(_name_tasks(cell, benchmark)) for cell in distinct}
        else:
            markup = {cell: _mark_up_text(cell) for cell in distinct}
        columns.append([markup[cell] for cell in cells])
    return Grid(table.columns, is_numeric, [Markup("".join(row)) for row in zip(*columns, strict=True)])


def make_download(table: Table) -> str:
    return pack(to_csv(table).encode())


def _name_tasks(cell: str, benchmark: Benchmark) -> str:
    """The cell may be an edge, such as `a&b->c`."""
    return benchmark.name_of(cell) if cell in benchmark.tasks else " → ".join(map(benchmark.name_of, cell.split("->")))


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={each}" for key, each in value.items())
    return "" if value is None else str(value)


def _mark_up_text(cell: str) -> str:
    return f"<td class=words>{escape(one_line(cell))}"


def _mark_up_number(cell: str) -> str:
    if "." not in cell and "e" not in cell:
        return f"<td>{cell}"
    value = float(cell)
    if value == 0:
        return "<td>0"
    return f"<td>{value:.4f}" if abs(value) >= 1e-3 else f"<td>{value:.1e}"
