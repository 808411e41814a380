"""What every benchmark gets in `benchmarks/<name>/`: its scores by task, factor and step, and its own views."""

from collections.abc import Collection
from dataclasses import replace

from spatialiq.output.data import to_csv
from spatialiq.output.screens.matrix import write_for_manuscript
from spatialiq.queries.drawn_scores import fetch_slices, name_runs, with_run_names
from spatialiq.queries.matrix import Matrix
from spatialiq.queries.score_notes import note_scores
from spatialiq.queries.scores import fetch_scores
from spatialiq.queries.trend import Trend
from spatialiq.report import MANUSCRIPT_SUFFIXES
from spatialiq.report.data import BenchmarkRuns, ReportData
from spatialiq.report.figure_specs import FigureSpec, colours_in
from spatialiq.report.figures import figure_files
from spatialiq.report.folder import Folder
from spatialiq.report.provenance import Provenance, RecordedBenchmark, describe_simulation
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.runs import all_revisions, run_name
from spatialiq.warehouse.sql_folders import sql_files
from spatialiq.warehouse.sql_objects import SqlObject, all_objects

OVERVIEW_FILE = "benchmarks/overview.csv"
RESULTS_FILE = "benchmarks/results.csv"
# Each of these tables has a figure of the same name, which the values describe by its chart and title.
_FIGURES = {
    "accuracy": ("by_task", "scores by task"),
    "slices": ("by_factor", "scores by factor"),
    "trend": ("by_step", "scores over training"),
}


def path_in(benchmark: str, name: str) -> str:
    return f"benchmarks/{benchmark}/{name}"


def has_tables(folder: Folder, benchmark: str) -> bool:
    return folder.has(path_in(benchmark, "accuracy.csv"))


def list_own_views(benchmark: str) -> list[SqlObject]:
    """Return the views in a benchmark's folder of SQL that have a `-- table:` line, with the summary first."""
    views = [view for view in all_objects().values() if view.title and view.benchmark == benchmark]
    return sorted(views, key=lambda view: view.stem != "summary")


def record_benchmark(connection: Connection, part: BenchmarkRuns, trend: Trend | None) -> RecordedBenchmark:
    names = name_runs(part.runs)
    choices = dict(sorted((names[run.run_id], run.n_choices) for run in part.runs))
    benchmark, scores = part.benchmark, fetch_scores(connection, part.runs)
    drawn = {
        "accuracy": [score for score in scores if benchmark.tasks[score.task].is_drawn],
        "slices": [score for score in scores if score.task == benchmark.headline],
    }
    # A figure marks its partial scores by itself.
    remarks = {
        figure: " ".join(
            note.text
            for note in note_scores(benchmark, sorted(part.runs, key=run_name), shown, names, [])
            if note.kind in ("caution", "incomparable")
        )
        for figure, shown in drawn.items()
    }
    if trend:
        remarks["trend"] = " ".join(note.text for note in trend.notes if note.kind != "simulated")
    return RecordedBenchmark(benchmark.title, describe_simulation(part.runs), list(part.groups), choices, remarks)


def write_tables(connection: Connection, part: BenchmarkRuns, trend: Trend | None, folder: Folder) -> None:
    name = part.benchmark.name
    folder.write_table(path_in(name, "accuracy.csv"), _fetch_accuracy(connection, name))
    slices = fetch_slices(connection, part.runs, part.benchmark.headline)
    if slices.rows:
        folder.write_table(path_in(name, "slices.csv"), slices)
    else:
        _delete_table(folder, name, "slices")
    if trend:
        folder.write_table(path_in(name, "trend.csv"), trend.to_table())
    else:
        _delete_table(folder, name, "trend")
    for view in list_own_views(name):
        folder.write_table(path_in(name, f"{view.stem}.csv"), fetch(connection, f"from {view.name}"))


def delete_files(folder: Folder, benchmark: str) -> None:
    for stem in [*_FIGURES, *(view.stem for view in list_own_views(benchmark))]:
        _delete_table(folder, benchmark, stem)


def write_overview(data: ReportData, folder: Folder) -> None:
    folder.write_table(OVERVIEW_FILE, fetch(data.selected_runs, "from analysis.overview"))


def write_results(results: Matrix | None, formats: Collection[str], folder: Folder) -> None:
    """A format that is already in the folder is rewritten too, so that a manuscript never includes old numbers."""
    versions = {form: RESULTS_FILE.replace(".csv", suffix) for form, suffix in MANUSCRIPT_SUFFIXES.items()}
    if not results:
        folder.delete([RESULTS_FILE, *versions.values()])
        return
    folder.write_table(RESULTS_FILE, results.to_table())
    for form, name in versions.items():
        if form in formats or folder.has(name):
            folder.write(name, write_for_manuscript(results, form).encode())


def has_outdated_overview(connection: Connection, folder: Folder) -> bool:
    return _differs(folder, OVERVIEW_FILE, fetch(connection, "from analysis.overview"))


def has_outdated_tables(connection: Connection, folder: Folder, benchmark: str) -> bool:
    """Check a benchmark whose files this report leaves as they are."""
    return _differs(folder, path_in(benchmark, "accuracy.csv"), _fetch_accuracy(connection, benchmark))


def list_files(folder: Folder, benchmark: str) -> list[tuple[str, str, str | None]]:
    """Return the title, the file and any figure's file of each of a benchmark's tables that the folder has."""
    figures = _list_figures(benchmark)
    titles = {stem: title for stem, (_, title) in figures.items()}
    titles |= {view.stem: str(view.title) for view in list_own_views(benchmark)}
    return [
        (title, path_in(benchmark, f"{stem}.csv"), path_in(benchmark, f"{stem}.png") if stem in figures else None)
        for stem, title in titles.items()
        if folder.has(path_in(benchmark, f"{stem}.csv"))
    ]


def plan_figures(folder: Folder, benchmark: str, provenance: Provenance) -> list[FigureSpec]:
    figures, recorded = [], provenance.benchmarks[benchmark]
    for name, (chart, title) in _list_figures(benchmark).items():
        stem = path_in(benchmark, name)
        if (table := folder.read_table(f"{stem}.csv")).rows:
            remarks, colours = recorded.remarks.get(name, ""), colours_in(table, provenance.colours)
            figure = FigureSpec(
                stem, f"{stem}.csv", chart, f"{recorded.title}: {title}", remarks, recorded.notice, colours
            )
            figures.append(with_choices(figure, recorded.choices) if name in ("accuracy", "slices") else figure)
        else:
            folder.delete(figure_files(stem))
    return figures


def _list_figures(benchmark: str) -> dict[str, tuple[str, str]]:
    """Return the chart and the title for each table that has a figure."""
    drawn = (view for view in list_own_views(benchmark) if view.chart and view.title)
    own = {view.stem: (f"{benchmark}.{view.chart}", str(view.title).lower()) for view in drawn}
    return _FIGURES | own


def _fetch_accuracy(connection: Connection, benchmark: str) -> Table:
    table = fetch(connection, sql_files("queries")["benchmark_accuracy"], {"benchmark": benchmark})
    runs = [run for run in all_revisions(connection) if run.is_current and run.benchmark == benchmark]
    return with_run_names(table, runs)


def with_choices(figure: FigureSpec, choices: dict[str, int | None]) -> FigureSpec:
    """The scores are raw, so say where guessing favours some runs over others."""
    if len(set(choices.values())) < 2:
        return figure
    remark = "Scores are not adjusted for chance, so compare only runs with the same number of choices, or none."
    return replace(
        figure,
        remarks=f"{remark} {figure.remarks}".strip(),
        run_labels={run: f"{run} ({n} choices)" for run, n in choices.items() if n},
    )


def _delete_table(folder: Folder, benchmark: str, stem: str) -> None:
    folder.delete([path_in(benchmark, f"{stem}.csv"), *figure_files(path_in(benchmark, stem))])


def _differs(folder: Folder, name: str, current: Table) -> bool:
    return folder.has(name) and folder.read(name) != to_csv(current).encode()
