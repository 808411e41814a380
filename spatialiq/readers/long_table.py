"""A benchmark of the user's own, as a table with a row per model, task and item. One file may hold many runs."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from spatialiq.benchmarks import FILE_NAME
from spatialiq.benchmarks.benchmark import OVERALL
from spatialiq.errors import SpatialIQError
from spatialiq.escapes import from_spreadsheet
from spatialiq.files import cells
from spatialiq.files.content import File
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import JSON_LINES_EXTENSIONS, TABLE_EXTENSIONS, FileProbe
from spatialiq.files.tables import read_table
from spatialiq.files.text_table import TextTable
from spatialiq.phrases import listed, suggest
from spatialiq.readers.interface import Context, Origin, Reader, RunSource
from spatialiq.readers.rows import ANSWER_COLUMNS, Row, RunRows, collect_rows
from spatialiq.readers.runs import RunSpec
from spatialiq.readers.scans import Disagreement, Layout, Scan

_REQUIRED_ROLES = ("task", "item", "score")
_ROLES = ("model", *_REQUIRED_ROLES, "cluster", *ANSWER_COLUMNS)
_RISKY_NAME = re.compile(
    r"key|token|secret|password|auth|config|args|prompt|question(?!_?(id|type))|instruct|input|messag"
)
_LONGEST_ATTRIBUTE = 100  # A label has fewer characters than this, and a prompt or an image has more.
# Stored hashes are of these fields, in this order. Any change would give every stored run a new revision.
_HASHED_FIELDS = ("item", "cluster", "task", "score", "prediction", "truth", "label", "reply", "attributes")


class LongTableReader(Reader):
    name = "long_table"
    benchmark = None

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        layout = Layout.from_benchmark(context.definition)
        if not any(_is_meant_as_scores(header, layout) for header in probe.possible_headers):
            return []
        _refuse_missing_key(probe, layout)
        scans = self._recall_scans(probe.file, context, layout) or _scan(_parse(probe.file, layout), layout)
        return [RunSource(self.locate(probe.file, scan=scan), scan.defaults) for scan in scans]

    def read(self, origin: Origin, run: RunSpec) -> RunRows:
        assert origin.scan
        table = _parse(origin.files[0], origin.scan.layout)
        rows = table.rows_by_model[origin.scan.defaults.get("model", "")]
        return collect_rows(rows, ("item", "task"), table.notes if origin.scan.position == 0 else ())

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        is_table = probe.has_extension(*TABLE_EXTENSIONS, *JSON_LINES_EXTENSIONS) or context.is_named
        if not (is_table and (context.definition or "benchmark" in context.settings)):
            return None
        layout = Layout.from_benchmark(context.definition)
        needed = listed([layout.column_for(role) for role in ("model", *_REQUIRED_ROLES)])
        reason = f"a table of your own needs the columns {needed}. [columns] in a {FILE_NAME} can give other names."
        return BadFileError(reason) if context.is_described and not probe.keys else context.rejection(reason)

    def _recall_scans(self, file: File, context: Context, layout: Layout) -> list[Scan]:
        """Return the stored scans of these bytes under this layout, if there is one for every run in the file."""
        stored = [origin.scan for origin in self.recall(file, context) if origin.scan]
        by_position = {scan.position: scan for scan in stored if scan.layout == layout}
        is_complete = all(scan.n_runs == len(by_position) for scan in by_position.values())
        return [by_position[position] for position in sorted(by_position)] if is_complete else []


@dataclass(frozen=True)
class _ParsedTable:
    rows_by_model: dict[str, list[Row]]  # Without a model column, the one key is empty.
    notes: list[str]


def _is_meant_as_scores(header: set[str], layout: Layout) -> bool:
    """A table that lacks just one renamed column counts, so that a misspelled name is refused and not passed over."""
    if header.issuperset(_REQUIRED_ROLES):
        return True
    missing = [role for role in _REQUIRED_ROLES if layout.column_for(role) not in header]
    # A table of tasks and scores alone holds totals.
    is_totals = missing == ["item"] and "item" not in header
    return not missing or (len(missing) == 1 and missing[0] in dict(layout.columns) and not is_totals)


def _refuse_missing_key(probe: FileProbe, layout: Layout) -> None:
    if not probe.has_columns(layout.column_for("item")):
        header = next(each for each in probe.possible_headers if "item" in each)
        raise _missing_column_error("item", layout, sorted(header - {""}))


def _missing_column_error(role: str, layout: Layout, columns: list[str]) -> BadFileError:
    name = layout.column_for(role)
    return BadFileError(
        f"there is no column {name}, which columns.{role} in {FILE_NAME} names. "
        f"The table has {listed(columns, most=12)}.{suggest(name, columns)}"
    )


@lru_cache(maxsize=1)  # The runs of one file are read one after another.
def _parse(file: File, layout: Layout) -> _ParsedTable:
    wanted = {*dict(layout.columns).values(), *layout.attributes}
    table = read_table(file.path, layout.column_for("item"), keep={"index", *wanted})
    roles = _assign_roles(table, layout)
    _parse_cells(table, roles, layout)
    attributes = _choose_attributes(table, roles, layout)
    rows_by_model = defaultdict(list)
    for line, row in table.iter_rows():
        fields = {role: row[name] for role, name in roles.items()}
        item = f"{fields['task']}/{fields['item']}" if layout.ids_per_task else fields["item"]
        cluster = fields.get("cluster", item)
        rows_by_model[fields.get("model", "")].append(
            Row(
                line=line,
                item=item,
                cluster=cluster,
                task=fields["task"],
                score=float(fields["score"]) if fields["score"] else None,
                attributes={"cluster": cluster, **{name: row[name] for name in attributes}},
                **{role: fields.get(role) for role in ANSWER_COLUMNS},
            )
        )
    return _ParsedTable(dict(rows_by_model), table.notes)


def _assign_roles(table: TextTable, layout: Layout) -> dict[str, str]:
    """Return the column that fills each role.

    A renamed cluster column stays an attribute, from which the loader takes the clusters. So it is not among these,
    and naming another one does not change a run's rows.
    """
    renamed = {}
    for role, name in layout.columns:
        if name in table.columns:
            if role != "cluster":
                renamed[role] = name
            if role != name and role in table.columns:
                table.notes.append(f"the {role} is taken from the column {name}, and not from the column {role}")
        elif role in table.columns or role in (*_REQUIRED_ROLES, "cluster"):
            raise _missing_column_error(role, layout, list(table.columns))
        else:
            table.notes.append(f"there is no column {name}, so the rows have no {role}")
    roles = {role: role for role in _ROLES if role in table.columns and role not in renamed.values()} | renamed
    for role in _REQUIRED_ROLES:
        if role not in roles:
            raise BadFileError(f"no column is left for the {role}. Name one under [columns] in {FILE_NAME}.")
    return roles


def _parse_cells(table: TextTable, roles: dict[str, str], layout: Layout) -> None:
    for role in ("model", "task", "item"):
        if role in roles:
            table.convert(roles[role], _parse_id)
    if "cluster" in roles:
        is_in_use = layout.column_for("cluster") == "cluster"
        table.convert("cluster", lambda cell: _parse_id(cell) if cell or is_in_use else "")
    for role in ("model", "task"):
        if role in roles:
            table.unify_spellings(roles[role])
    table.convert(roles["score"], cells.parse_fraction)
    tasks = table.columns[roles["task"]]
    if OVERALL in tasks and len(set(tasks)) > 1:
        raise BadFileError(
            f"{OVERALL} is the name of the mean over all tasks. Rename this task, or delete its rows.",
            line=table.lines[tasks.index(OVERALL)],
            column=roles["task"],
        )
    table.note_possible_truncation()


def _parse_id(cell: str) -> str:
    if not cell:
        raise ValueError("the cell is blank. Fill it in, or delete the row.")
    return cells.parse_name(from_spreadsheet(cell))


def _choose_attributes(table: TextTable, roles: dict[str, str], layout: Layout) -> list[str]:
    """Return the columns to store with each item: those without a role, unless they may be private."""
    others = [name for name in table.columns if name not in roles.values()]
    cluster = layout.column_for("cluster")
    private = [
        name
        for name in others
        if name != cluster
        and ((_RISKY_NAME.search(name) and name not in layout.attributes) or _are_documents(table.distinct(name)))
    ]
    if private:
        table.notes.append(f"not stored, since they may hold secrets, prompts or images: {', '.join(private)}")
    return sorted({*others, cluster} - {*private, "cluster"})


def _are_documents(values: Iterable[str]) -> bool:
    return any(len(value) > _LONGEST_ATTRIBUTE or value.startswith(("{", "[")) for value in values)


def _scan(table: _ParsedTable, layout: Layout) -> list[Scan]:
    return [
        Scan(
            sha256=_hash_rows(rows),
            defaults={"modality": "text"} | ({"model": model} if model else {}),
            layout=layout,
            position=position,
            n_runs=len(table.rows_by_model),
            disagreements=_find_disagreements(rows),
        )
        for position, (model, rows) in enumerate(table.rows_by_model.items())
    ]


def _hash_rows(rows: list[Row]) -> str:
    """Hash a run's own rows, so that adding a model to the file leaves the others unchanged."""
    fields = [{"line": 0} | {name: getattr(row, name) for name in _HASHED_FIELDS} for row in rows]
    return hashlib.sha256(repr(fields).encode(errors="replace")).hexdigest()


def _find_disagreements(rows: list[Row]) -> dict[str, Disagreement]:
    """Only an item's first row of attributes is stored, so this records which attributes its other rows contradict."""
    first_rows: dict[str, Row] = {}
    found: dict[str, Disagreement] = {}
    for row in rows:
        first = first_rows.setdefault(row.item, row)
        for name, value in row.attributes.items():
            if value != first.attributes[name] and name not in found:
                found[name] = Disagreement(row.item, row.line, value or "", first.line, first.attributes[name] or "")
    return found
