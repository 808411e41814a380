"""Reading a table's cells by their roles, and dividing its rows among its runs."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby, repeat
from pathlib import Path
from typing import Any

from spatialiq.benchmarks.benchmark import OVERALL
from spatialiq.escapes import from_spreadsheet
from spatialiq.files import cells, limits
from spatialiq.files.content import File
from spatialiq.files.errors import BadFileError
from spatialiq.files.spool import Spool
from spatialiq.files.tables import read_batches
from spatialiq.files.text_table import TextTable, join_tables
from spatialiq.readers.folders import name_file
from spatialiq.readers.long_table.roles import COLUMN, FILE, FOLDER, MATCH, ROW, USUAL_NAMES, Roles, assign_roles
from spatialiq.readers.long_table.table_runs import TableRun
from spatialiq.readers.privacy import LONGEST_ATTRIBUTE, RISKY_NAME, are_documents
from spatialiq.readers.rows import ANSWER_COLUMNS, SOLE_TASK, number_repeats, tells_rows_apart
from spatialiq.readers.runs import Settings, as_benchmark_name
from spatialiq.readers.scans import Layout

_RUN_ROLES = ("benchmark", "model", "seed", "step")
_ANSWER_NAMES = {name for role in ANSWER_COLUMNS for name in (role, *USUAL_NAMES.get(role, ()))}
_SCORE, _TASK = "@score", "@task"


@dataclass(frozen=True)
class ParsedTable:
    runs: list[TableRun]
    header: frozenset[str]
    notes: list[str]
    is_wide: bool


@lru_cache(maxsize=1)  # The runs of one file are read one after another.
def parse_table(file: File, layout: Layout, early_header: tuple[str, ...]) -> ParsedTable:
    table = _read(file.path, layout, assign_roles(early_header, layout))
    header = list(table.columns)
    roles = assign_roles(header, layout)
    table.notes += roles.notes
    table.note_possible_truncation()
    _add_special_columns(table, roles, file.path)
    columns = _parse_cells(table, roles, layout)
    if COLUMN in columns.values():
        table, columns = _unpivot(table, roles), columns | {"score": _SCORE}
    _refuse_overall(table, columns["task"])
    if "repeat" in table.columns and "repeat" not in {*columns, *roles.in_use}:
        keys = [table.columns[columns[role]] for role in (*_RUN_ROLES, "task", "item") if role in columns]
        columns |= {"repeat": "repeat"} if tells_rows_apart(keys, table.columns["repeat"]) else {}
    others = [
        name for name in header if name not in {*roles.in_use, *columns.values()} and not _names_runs(name, roles)
    ]
    runs = list(_divide(table, columns, _choose_attributes(table, others, layout), layout))
    return ParsedTable(runs, frozenset(header), table.notes, is_wide=COLUMN in columns.values())


def _read(path: Path, layout: Layout, roles: Roles) -> TextTable:
    """Each batch loses its images and prompts at once, and its long answers may wait on disk."""
    keep = {
        "index",
        *roles.in_use,
        *chain.from_iterable(roles.joined.values()),
        *layout.mapped.values(),
        *layout.attributes,
    }
    answers = _ANSWER_NAMES | {roles.columns[role] for role in ANSWER_COLUMNS if role in roles.columns}
    spool = Spool()

    def lighten(table: TextTable) -> TextTable:
        for name in table.columns:
            if name in answers:
                table.convert(name, spool.keep)  # type: ignore[arg-type]
            elif name not in keep and name not in ("model", "task", "cluster"):
                table.convert(name, lambda cell: cell[: LONGEST_ATTRIBUTE + 1])
        return table

    return join_tables(map(lighten, read_batches(path, roles.key, keep=keep, holder=layout.mapped.get("records"))))


def _add_special_columns(table: TextTable, roles: Roles, path: Path) -> None:
    n_rows, used = len(table.lines), roles.in_use.union(*roles.joined.values())
    constants = {FILE: name_file(path), FOLDER: path.parent.name}
    table.columns |= {name: [text] * n_rows for name, text in constants.items() if name in used}
    if "task" not in roles.columns:
        table.columns[_TASK] = [SOLE_TASK] * n_rows
    for name, parts in roles.joined.items():
        table.columns[name] = [
            "/".join(row) if all(row) else "" for row in zip(*(table.columns[part] for part in parts), strict=True)
        ]
    if ROW in used:
        table.columns[ROW] = [str(number) for number in range(1, n_rows + 1)]
    if MATCH in used:
        given = (table.columns[roles.columns[role]] for role in ("prediction", "truth"))
        table.columns[MATCH] = [_match(str(prediction), str(truth)) for prediction, truth in zip(*given, strict=True)]


def _match(prediction: str, truth: str) -> str:
    """An item with no truth, as in a hidden test split, is not scored."""
    return str(int(cells.are_equal(prediction.casefold(), truth.casefold()))) if truth else ""


def _parse_cells(table: TextTable, roles: Roles, layout: Layout) -> dict[str, str]:
    """Convert the cells in place, and return the column of each role."""
    columns = {"task": _TASK} | roles.columns
    names = {role: name for role, name in columns.items() if name != COLUMN}

    def named(*wanted: str) -> list[str]:
        return [names[role] for role in wanted if role in names]

    for name in named("benchmark", "model", "task", "item"):
        table.convert(name, _parse_id)
    if "cluster" in names:
        is_in_use = layout.column_for("cluster") == names["cluster"]
        table.convert(names["cluster"], lambda cell: _parse_id(cell) if cell or is_in_use else "")
    for name in named("benchmark", "model", "task"):
        table.unify_spellings(name)
    for name in named("seed", "step"):
        table.convert(name, _parse_number_in_name)
    for name in roles.scores:
        table.convert(name, cells.parse_fraction)
    return columns


def _parse_id(cell: str) -> str:
    if not cell:
        raise ValueError("the cell is blank. Fill it in, or delete the row.")
    return cells.parse_name(from_spreadsheet(cell))


def _parse_number_in_name(cell: str) -> str:
    """A base model has no seed or step, and a folder's name may give one as `seed1` or `checkpoint-400`."""
    return cell and cells.parse_whole_number(re.sub(r"^[A-Za-z_]+[-=]?(?=[0-9]+$)", "", cell))


def _unpivot(table: TextTable, roles: Roles) -> TextTable:
    """Return a wide table with a row for each of its scores."""
    n_scores = len(roles.scores)
    limits.check(len(table.lines) * n_scores, limits.ROWS, "scores")

    def stretch(values: Sequence[Any]) -> list[Any]:
        return list(chain.from_iterable(repeat(value, n_scores) for value in values))

    columns: dict[str, Sequence[str]] = {
        name: stretch(values) for name, values in table.columns.items() if name not in roles.scores
    }
    columns[COLUMN] = [_parse_id(table.titles[name]) for name in roles.scores] * len(table.lines)
    columns[_SCORE] = list(chain.from_iterable(zip(*(table.columns[name] for name in roles.scores), strict=True)))
    return TextTable(columns, stretch(table.lines), table.notes, table.has_decimal_commas)


def _refuse_overall(table: TextTable, column: str) -> None:
    if OVERALL in (tasks := table.distinct(column)) and len(tasks) > 1:
        raise BadFileError(
            f"{OVERALL} is the name of the mean over all tasks. Rename this task, or delete its rows.",
            line=table.lines[table.columns[column].index(OVERALL)],
            column=column,
        )


def _names_runs(name: str, roles: Roles) -> bool:
    return name in roles.joined.get(roles.columns.get("model", ""), ())


def _choose_attributes(table: TextTable, others: list[str], layout: Layout) -> list[str]:
    """Return the columns to store with each item: those without a role, unless they may be private."""
    cluster = dict(layout.columns).get("cluster", "cluster")

    def is_private(name: str) -> bool:
        is_risky = RISKY_NAME.search(name) and name not in layout.attributes
        return bool(is_risky) or are_documents(map(str, table.distinct(name)))

    if private := [name for name in others if name != cluster and is_private(name)]:
        table.notes.append(f"not stored, since they may hold secrets, prompts or images: {', '.join(private)}")
    return sorted(({*others, cluster} & table.columns.keys()) - {*private, "cluster"})


def _divide(table: TextTable, columns: dict[str, str], attributes: list[str], layout: Layout) -> Iterator[TableRun]:
    """Share out the table's columns among its runs. The table is left empty, so that no cell is held twice."""
    naming = [role for role in _RUN_ROLES if role in columns]
    stretches = _find_stretches([table.columns[columns[role]] for role in naming], len(table.lines))
    own = {role: column for role, column in columns.items() if role not in _RUN_ROLES}
    parts = {name: _cut(table.columns.pop(name), stretches.values()) for name in {*own.values(), *attributes}}
    lines = _cut(table.lines, stretches.values())
    unit = {"step_unit": "epoch"} if "epoch" in columns.get("step", "") else {}
    for index, name in enumerate(stretches):
        cells_by_role = {role: parts[column][index] for role, column in own.items()}
        yield TableRun(
            defaults=_suggest_settings(dict(zip(naming, name, strict=True))) | unit,
            lines=lines[index],
            columns=cells_by_role | ({"repeat": number_repeats(cells_by_role["repeat"])} if "repeat" in own else {}),
            attributes={each: parts[each][index] for each in attributes},
            has_ids_per_task=layout.ids_per_task,
        )


def _find_stretches(names: list[Sequence[str]], n_rows: int) -> dict[tuple[str, ...], Sequence[int]]:
    """Return each run's stretches of rows, as their starts and ends in turn. Most runs have only one."""
    found: dict[tuple[str, ...], array[int]] = defaultdict(lambda: array("q"))
    start = 0
    for name, rows in groupby(zip(*names, strict=True)):
        end = start + len(list(rows))
        found[name].extend((start, end))
        start = end
    return dict(found) or {(): (0, n_rows)}


def _cut(cells: Sequence[Any], stretches: Collection[Sequence[int]]) -> list[Sequence[Any]]:
    """Return each run's part of a column. Runs tend to have the same items, and then share one list of them."""
    if len(stretches) == 1:
        return [cells]
    parts: list[Sequence[Any]] = []
    for own in stretches:
        pieces = map(cells.__getitem__, map(slice, own[::2], own[1::2]))
        part = next(pieces) if len(own) == 2 else list(chain.from_iterable(pieces))
        parts.append(parts[-1] if parts and part == parts[-1] else part)
    return parts


def _suggest_settings(cells_by_role: dict[str, str]) -> Settings:
    parsers: dict[str, Callable[[str], object]] = {
        "benchmark": as_benchmark_name,
        "model": str,
        "seed": int,
        "step": int,
    }
    return {"modality": "text"} | {role: parsers[role](cell) for role, cell in cells_by_role.items() if cell}
