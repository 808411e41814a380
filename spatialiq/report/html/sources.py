"""The commands behind the page's tables that are of no one view."""

from dataclasses import dataclass

from spatialiq.report.data import ReportData
from spatialiq.report.html.commands import Commands, Source
from spatialiq.report.training import Training
from spatialiq.table import Table
from spatialiq.warehouse.engine import fetch


@dataclass(frozen=True)
class Sources:
    overview: Source
    overview_table: Table
    findings: Source
    results: Source | None
    trends: dict[str, Source]  # The keys are the benchmarks.


def find_sources(data: ReportData, training: Training, commands: Commands) -> Sources:
    is_narrowed = data.is_limited or any(part.only_groups for part in data.benchmarks.values())
    ids = [str(run.run_id) for run in data.shown_runs] if is_narrowed else []
    overview = "from analysis.overview" + (f" where run_id in ({', '.join(ids)})" if ids else "")
    results = None
    if training.results:
        names = sorted({column.benchmark.name for column in training.results.columns.values()})
        options = [word for name in names for word in ("--benchmark", name)]
        options += ["--baseline", data.baseline] if training.results.baseline and data.baseline else []
        results = Source(commands.write("matrix", options=options), is_of_chosen_runs=data.is_limited)
    return Sources(
        overview=commands.query(overview, is_of_chosen_runs=data.has_past_revisions),
        overview_table=fetch(data.all_runs, overview),
        findings=Source(commands.write("check", [f"#{each}" for each in ids])),
        results=results,
        trends={
            name: Source(commands.write("trend", options=["--recipes", "--benchmark", name]), "", data.is_limited)
            for name in training.trends
        },
    )
