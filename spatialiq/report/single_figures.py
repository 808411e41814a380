"""One of the report's figures, of any runs, made from the warehouse without writing a report."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.output.data import to_csv
from spatialiq.phrases import listed, quote, suggest
from spatialiq.progress import untracked
from spatialiq.queries.drawn_scores import DrawnScores, name_runs
from spatialiq.queries.result import NothingToShowError
from spatialiq.report import benchmark_files, provenance
from spatialiq.report.colours import assign_colours
from spatialiq.report.data import open_data
from spatialiq.report.figure_specs import FigureSpec
from spatialiq.report.folder import Folder
from spatialiq.report.options import ReportOptions
from spatialiq.report.paper import figures as paper_figures
from spatialiq.report.paper import tables as paper_tables
from spatialiq.report.paper.caveats import find_accuracy_table
from spatialiq.report.paper.outputs import Output, groups, outputs, table_file
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.runs import all_revisions
from spatialiq.warehouse.sql_objects import all_objects

# This is a figure, and the CSV file that it is drawn from.
Planned = tuple[FigureSpec, bytes]


def plan_scores(connection: Connection, scores: DrawnScores, chart: str) -> Planned:
    colours, names = assign_colours(all_revisions(connection)), name_runs(scores.runs)
    # A step of a recipe with several seeds is no stored run, and has its recipe's colour.
    colours |= {run.model: colours[run.recipe] for run in scores.runs if run.model not in colours}
    remarks = " ".join(note.text.replace("`", "") for note in scores.notes)
    figure = FigureSpec("", "", chart, scores.title, remarks, provenance.describe_simulation(scores.runs), colours)
    choices = {names[run.run_id]: run.n_choices for run in scores.runs}
    return benchmark_files.with_choices(figure, choices), to_csv(scores.to_table()).encode()


def plan_paper_figure(warehouse: Path, number: int, runs: Sequence[str]) -> Planned:
    output = _find_output(number)
    group = str(output.group)
    with (
        open_data(warehouse, ReportOptions(runs=runs), untracked, DEFAULT_BENCHMARK) as data,
        tempfile.TemporaryDirectory() as nowhere,
    ):
        part = data.benchmarks.get(DEFAULT_BENCHMARK)
        if not part or not part.groups[group]:
            raise NothingToShowError(f"Figure {number} is of {groups()[group].description}, and there are none here.")
        # The folder is never saved. It only holds the tables that the figure's plan reads.
        folder, recorded = Folder(Path(nowhere)), provenance.start_provenance(data)
        paper_tables.record_groups(data, [group], recorded, recorded)
        for table in {str(output.table), find_accuracy_table(group)}:
            folder.write_table(table_file(table), fetch(data.selected_runs, f"from paper.{table}"))
        if not paper_figures.has_data(folder.read_table(str(output.table_file))):
            raise NothingToShowError(f"Figure {number} cannot be drawn: {paper_figures.NOTHING_TO_DRAW}.")
        return paper_figures.plan_figure(output, folder, recorded, recorded.colours), folder.read(
            str(output.table_file)
        )


def plan_view(warehouse: Path, name: str, runs: Sequence[str]) -> Planned:
    drawn = {view.name: view for view in all_objects().values() if view.chart}
    if name not in drawn:
        raise SpatialIQError(
            f"The view {quote(name)} has no figure. These do: {', '.join(drawn)}.{suggest(name, drawn)}"
        )
    view = drawn[name]
    with open_data(warehouse, ReportOptions(runs=runs), untracked, view.benchmark) as data:
        table = fetch(data.selected_runs, f"from {name}")
        if not table.rows:
            raise NothingToShowError(f"{name} has no rows for these runs, so there is nothing to draw.")
        part, colours = data.benchmarks[str(view.benchmark)], assign_colours(all_revisions(data.all_runs))
    chart, notice = f"{view.benchmark}.{view.chart}", provenance.describe_simulation(part.runs)
    return FigureSpec("", "", chart, str(view.title), "", notice, colours), to_csv(table).encode()


def _find_output(number: int) -> Output:
    drawn = {output.paper_id: output for output in outputs() if output.figure}
    if f"Figure {number}" not in drawn:
        numbers = listed([name.removeprefix("Figure ") for name in drawn])
        raise SpatialIQError(f"No data draws a Figure {number} of the paper. Those with data are {numbers}.")
    return drawn[f"Figure {number}"]
