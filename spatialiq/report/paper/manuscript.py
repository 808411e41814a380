"""The summary and accuracy tables in publication shape: a row per run, in percent, the best model in bold."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import FULL_COVERAGE, Benchmark
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.escapes import for_latex, for_markdown
from spatialiq.output import markup
from spatialiq.phrases import make_labels_unique
from spatialiq.report import MANUSCRIPT_SUFFIXES
from spatialiq.report.folder import Folder
from spatialiq.report.paper.caveats import find_partial_scores, list_cautions
from spatialiq.report.paper.outputs import outputs, table_file, table_groups
from spatialiq.report.provenance import Provenance, RecordedRun, describe_simulation
from spatialiq.warehouse.sql_objects import all_objects

# Each column of a summary has a heading, and rests on a relation or on the tasks whose names start so.
_SUMMARY_COLUMNS = {
    "object_count": ("Object Counting", "Object Counting"),
    "visible_count": ("Visible Count", "Visible Object Count"),
    "hidden_count": ("Hidden Count", "Hidden Object Count"),
    "referential_chain": ("Referential Chain", "Internal Referential Chain"),
    "visible_support": ("Visible Support", "Visible Count Hierarchy"),
    "hidden_support": ("Hidden Support", "Hidden Count Hierarchy"),
    "summation_mechanism": ("Summation Mechanism", "Summation Mechanism"),
    "mental_rotation_mean": ("Mental Rotation", "Mental Rotation"),
}
_FORWARD, _BACKWARD = "P(dependent right given prerequisite right)", "P(prerequisite right given dependent right)"
_DIRECTIONS = {"mcq345": _FORWARD, "trained_text": f"{_FORWARD}, but the reverse for the human"}


@dataclass(frozen=True)
class Line:
    label: str
    is_human: bool
    cells: list[str]  # These are percentages as printed, or empty.
    is_partial: list[bool]  # This says for each cell whether it rests on far fewer scenes than other runs' do.

    def competes_in(self, column: int) -> bool:
        return bool(self.cells[column]) and not (self.is_human or self.is_partial[column])


@dataclass(frozen=True)
class ManuscriptTable:
    title: str
    caption: str
    headings: list[str]
    lines: list[Line]  # Humans come first, and runs with a partial headline last.

    def is_best(self, line: Line, column: int) -> bool:
        """Compare the fully scored models as printed, so that those that look tied are all bold."""
        return line.competes_in(column) and float(line.cells[column]) == self._best[column]

    @cached_property
    def _best(self) -> list[float | None]:
        columns = [
            [float(line.cells[column]) for line in self.lines if line.competes_in(column)]
            for column in range(len(self.headings))
        ]
        return [max(values) if len(values) > 1 else None for values in columns]


@dataclass(frozen=True)
class _Column:
    heading: str
    tasks: set[str]  # Its numbers rest on these.
    cells: dict[str, str]  # The keys are models.


def write_tables(folder: Folder, rewritten: list[str], formats: Collection[str], recorded: Provenance) -> None:
    """A format that is already in the folder is rewritten too, so that a manuscript never includes old numbers."""
    for table, group in table_groups().items():
        if group not in rewritten or not _find_layout(table):
            continue
        for form, suffix in MANUSCRIPT_SUFFIXES.items():
            name = f"tables/{table}{suffix}"
            if form not in formats and not folder.has(name):
                continue
            if shaped := shape_table(table, folder, recorded.groups[group]):
                folder.write(name, _FORMS[form](table, shaped).encode())
            else:
                folder.delete([name])


def shape_table(table: str, folder: Folder, runs: list[RecordedRun]) -> ManuscriptTable | None:
    """Return None for a table that has no such shape, or no rows."""
    if not (layout := _find_layout(table)) or not (rows := folder.read_table(table_file(table)).records()):
        return None
    benchmark, group = builtin_benchmark(DEFAULT_BENCHMARK), str(table_groups()[table])
    columns = _list_summary_columns(rows, benchmark) if layout == "summary" else _list_task_columns(rows, benchmark)
    partial = find_partial_scores(folder, group)
    humans = {run.model for run in runs if run.role == "human"}
    names = make_labels_unique({row["model"]: row["display_name"] for row in rows})
    lines = [
        Line(
            label=names[model],
            is_human=model in humans,
            cells=[f"{100 * float(cell):z.1f}" if (cell := column.cells.get(model)) else "" for column in columns],
            is_partial=[any((model, task) in partial for task in column.tasks) for column in columns],
        )
        for model in sorted(names, key=lambda model: ((model, benchmark.headline) in partial, model not in humans))
    ]

    sentences = [f"{notice}."] if (notice := describe_simulation(runs)) else []
    is_adjusted = any(run.modality == "mcq" for run in runs)
    sentences.append("In percent, adjusted for chance so that guessing scores 0." if is_adjusted else "In percent.")
    if layout == "summary":
        sentences.append(f"The chain and the two supports are {_DIRECTIONS.get(group, _BACKWARD)}.")
    if len(names.keys() - humans) > 1:
        sentences.append("The highest among the models is in bold, however small its lead.")
    if any(any(line.is_partial) for line in lines):
        sentences.append(
            f"An asterisk marks a score on under {FULL_COVERAGE:.0%} of the scenes, "
            "which is not comparable and never bold."
        )
    sentences += list_cautions(
        group, {task for column in columns if any(column.cells.values()) for task in column.tasks}
    )
    title = next(output.title for output in outputs() if output.table == table)
    return ManuscriptTable(title, " ".join(sentences), [column.heading for column in columns], lines)


def _list_summary_columns(rows: list[dict[str, str]], benchmark: Benchmark) -> list[_Column]:
    return [
        _Column(heading, _find_tasks_behind(source, benchmark), {row["model"]: row[column] for row in rows})
        for column, (heading, source) in _SUMMARY_COLUMNS.items()
    ]


def _list_task_columns(rows: list[dict[str, str]], benchmark: Benchmark) -> list[_Column]:
    columns = {row["source_task"]: _Column(row["task_name"], {row["source_task"]}, {}) for row in rows}
    for row in rows:
        columns[row["source_task"]].cells[row["model"]] = row["chance_adjusted_accuracy"]
    return [columns[task] for task in benchmark.in_order(columns)]


def _find_tasks_behind(source: str, benchmark: Benchmark) -> set[str]:
    edges = [edge for edge in benchmark.edges if edge.relation == source]
    in_relation = {task for edge in edges for task in (*edge.prerequisites, edge.dependent)}
    return in_relation or {task.task for task in benchmark.tasks.values() if task.name.startswith(source)}


def _find_layout(table: str) -> str | None:
    read = all_objects()[f"paper.{table}"].mentions
    return next((layout for layout in ("summary", "task_accuracy") if f"layouts.{layout}" in read), None)


def _format_body(
    shaped: ManuscriptTable, escape: Callable[[str], str], format_number: Callable[[str, bool], str]
) -> list[list[str]]:
    def format_cell(line: Line, column: int) -> str:
        star = escape("*") if line.cells[column] and line.is_partial[column] else ""
        return format_number(line.cells[column], shaped.is_best(line, column)) + star

    columns = range(len(shaped.headings))
    return [[escape(line.label), *(format_cell(line, column) for column in columns)] for line in shaped.lines]


def _as_markdown(_table: str, shaped: ManuscriptTable) -> str:
    body = _format_body(shaped, for_markdown, lambda cell, is_best: f"**{cell}**" if is_best else cell or "–")
    grid = markup.markdown_table(["Model", *shaped.headings], [False, *(True for _ in shaped.headings)], body)
    return f"{shaped.title}. {shaped.caption}\n\n{''.join(grid)}"


def _as_latex(table: str, shaped: ManuscriptTable) -> str:
    def format_number(cell: str, is_best: bool) -> str:
        text = cell.replace("-", "$-$") or "--"
        return f"\\textbf{{{text}}}" if is_best else text

    body = _format_body(shaped, for_latex, format_number)
    if 0 < (n_humans := sum(line.is_human for line in shaped.lines)) < len(body):
        body.insert(n_humans, [])
    stacked = [
        "\\shortstack[r]{" + "\\\\".join(f"\\strut {word}" for word in each.split()) + "}" for each in shaped.headings
    ]
    grid = markup.latex_tabular(["Model", *stacked], [False, *(True for _ in stacked)], body)
    return markup.latex_float(table, for_latex(f"{shaped.title}. {shaped.caption}"), "".join(grid))


_FORMS = {"latex": _as_latex, "markdown": _as_markdown}
