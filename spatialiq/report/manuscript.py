"""The summary and accuracy tables in publication shape: a row per run, in percent, the best model in bold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from spatialiq.escapes import for_latex, for_markdown
from spatialiq.figures.cells import tasks_in
from spatialiq.output import markup
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import MANUSCRIPT_SUFFIXES, outputs, table_file, table_groups
from spatialiq.report.provenance import GroupRuns, simulation_notice
from spatialiq.report.request import Request
from spatialiq.table import Record
from spatialiq.warehouse.definitions import all_objects

_SUMMARY_COLUMNS = {
    "object_count": "Object Counting",
    "visible_count": "Visible Count",
    "hidden_count": "Hidden Count",
    "referential_chain": "Referential Chain",
    "visible_support": "Visible Support",
    "hidden_support": "Hidden Support",
    "summation_mechanism": "Summation Mechanism",
    "mental_rotation_mean": "Mental Rotation",
}
_TASKS_BEHIND = {
    "object_count": "main",
    "visible_count": "task5",
    "hidden_count": "task8",
    "referential_chain": "task2 task6 task7",
    "visible_support": "task3 task4 task5",
    "hidden_support": "task3 task7 task8",
    "summation_mechanism": "task5 task8 main",
    "mental_rotation_mean": "task10 task11",
}
_FORWARD, _BACKWARD = "P(dependent right given prerequisite right)", "P(prerequisite right given dependent right)"
_DIRECTIONS = {"mcq345": _FORWARD, "trained_text": f"{_FORWARD}, but the reverse for the human"}
_LATEX = r"""% Needs \usepackage{booktabs}. With graphicx too, it shrinks to fit the line.
\begin{table}[tbp]
\centering
\caption{<caption>}
\label{tab:<label>}
\smallskip
\footnotesize
\setlength{\tabcolsep}{4pt}
\sbox0{%
<tabular>}%
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi
\makebox[\linewidth]{\usebox0}
\end{table}
"""


@dataclass(frozen=True)
class Line:
    label: str
    is_human: bool
    cells: list[str]  # Percentages as printed, or empty.
    is_partial: list[bool]  # For each cell, whether it rests on far fewer scenes than other runs' do.

    def competes_in(self, column: int) -> bool:
        return bool(self.cells[column]) and not (self.is_human or self.is_partial[column])


@dataclass(frozen=True)
class Shaped:
    title: str
    caption: str
    headings: list[str]
    lines: list[Line]  # Humans first.

    def is_best(self, line: Line, column: int) -> bool:
        """Among several fully scored models, as printed: those that look tied are all bold."""
        return line.competes_in(column) and float(line.cells[column]) == self._best[column]

    @cached_property
    def _best(self) -> list[float | None]:
        columns = [
            [float(line.cells[column]) for line in self.lines if line.competes_in(column)]
            for column in range(len(self.headings))
        ]
        return [max(values) if len(values) > 1 else None for values in columns]


def write(folder: Folder, request: Request, groups: GroupRuns) -> None:
    """A format that is already in the folder is rewritten too, so that a manuscript never includes old numbers."""
    for table, group in table_groups().items():
        if group in request.rewritten and _layout_of(table):
            names = {form: f"tables/{table}{suffix}" for form, suffix in MANUSCRIPT_SUFFIXES.items()}
            wanted = {form: name for form, name in names.items() if form in request.table_formats or folder.has(name)}
            shaped = shape(table, folder, groups[str(group)]) if wanted else None
            for form, name in wanted.items():
                folder.pending[name] = _FORMS[form](table, shaped).encode() if shaped else None


def shape(table: str, folder: Folder, runs: list[Record]) -> Shaped | None:
    """None for a table that has no such shape, or no rows."""
    if not (layout := _layout_of(table)) or not (rows := folder.rows(table_file(table))):
        return None
    group = table_groups()[table]
    partial = _partly_scored(folder, group)
    values: dict[str, dict[str, str]] = {row["model"]: {} for row in rows}
    if layout == "summary":
        headings = _SUMMARY_COLUMNS
        values = {row["model"]: row for row in rows}
        about = f"The chain and the two supports are {_DIRECTIONS.get(str(group), _BACKWARD)}."
    else:
        headings = tasks_in(rows)
        for row in rows:
            values[row["model"]][row["source_task"]] = row["chance_adjusted_accuracy"]
        about = ""
    humans = {run["model"] for run in runs if run["role"] == "human"}
    names = {row["model"]: row["display_name"] for row in rows}
    times_used = Counter(names.values())
    lines = [
        Line(
            names[model] + f" ({model})" * (times_used[names[model]] > 1),
            model in humans,
            [f"{100 * float(cell):z.1f}" if (cell := values[model].get(key)) else "" for key in headings],
            [any((model, task) in partial for task in _TASKS_BEHIND.get(key, key).split()) for key in headings],
        )
        for model in sorted(values, key=lambda model: model not in humans)
    ]
    is_adjusted = any(run["modality"] == "mcq" for run in runs)
    notice = simulation_notice(runs)
    sentences = [
        notice and f"{notice}.",
        "In percent, adjusted for chance so that guessing scores 0." if is_adjusted else "In percent.",
        about,
        "The highest among the models is in bold, however small its lead." if len(values.keys() - humans) > 1 else "",
        "An asterisk marks a score on under 95% of the scenes, which is not comparable and never bold."
        * any(any(line.is_partial) for line in lines),
    ]
    title = next(output.title for output in outputs() if output.table == table)
    return Shaped(title, " ".join(filter(None, sentences)), list(headings.values()), lines)


def _partly_scored(folder: Folder, group: str | None) -> set[tuple[str, str]]:
    """Each model and task with under 95% of the most scenes that any of the group's runs has on it."""
    table = next(name for name, of in table_groups().items() if of == group and _layout_of(name) == "task_accuracy")
    sizes = {(row["model"], row["source_task"]): int(row["n"]) for row in folder.rows(table_file(table))}
    most = {task: n for (_, task), n in sorted(sizes.items(), key=lambda entry: entry[1])}
    return {(model, task) for (model, task), n in sizes.items() if n < 0.95 * most[task]}


def _layout_of(table: str) -> str | None:
    read = all_objects()[f"paper.{table}"].mentions
    return next((layout for layout in ("summary", "task_accuracy") if f"layouts.{layout}" in read), None)


def _body(shaped: Shaped, escape: Callable[[str], str], cell_text: Callable[[str, bool], str]) -> list[list[str]]:
    return [
        [
            escape(line.label),
            *(
                cell_text(cell, shaped.is_best(line, index)) + escape("*") * bool(cell and line.is_partial[index])
                for index, cell in enumerate(line.cells)
            ),
        ]
        for line in shaped.lines
    ]


def _as_markdown(_table: str, shaped: Shaped) -> str:
    body = _body(shaped, for_markdown, lambda cell, is_best: f"**{cell}**" if is_best else cell or "–")
    grid = markup.markdown_table(["Model", *shaped.headings], [False, *(True for _ in shaped.headings)], body)
    return f"{shaped.title}. {shaped.caption}\n\n{''.join(grid)}"


def _as_latex(table: str, shaped: Shaped) -> str:
    def cell_text(cell: str, is_best: bool) -> str:
        text = cell.replace("-", "$-$") or "--"
        return f"\\textbf{{{text}}}" if is_best else text

    body = _body(shaped, for_latex, cell_text)
    if 0 < (n_humans := sum(line.is_human for line in shaped.lines)) < len(body):
        body.insert(n_humans, [])
    stacked = [
        "\\shortstack[r]{" + "\\\\".join(f"\\strut {word}" for word in each.split()) + "}" for each in shaped.headings
    ]
    grid = markup.latex_tabular(["Model", *stacked], [False, *(True for _ in stacked)], body)
    return (
        _LATEX.replace("<label>", table)
        .replace("<caption>", for_latex(f"{shaped.title}. {shaped.caption}"))
        .replace("<tabular>", "".join(grid).rstrip())
    )


_FORMS = {"latex": _as_latex, "markdown": _as_markdown}
