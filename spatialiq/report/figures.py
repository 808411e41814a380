"""Which figures a report has, each described from its table in the output folder."""

from collections.abc import Iterator
from typing import NamedTuple

from spatialiq.figures.cells import Rows
from spatialiq.figures.runs import Cast
from spatialiq.report import benchmarks
from spatialiq.report.folder import Folder
from spatialiq.report.manifest import NOTHING_TO_DRAW
from spatialiq.report.outputs import benchmark_figure_files, benchmark_file, group_descriptions, outputs
from spatialiq.report.painting import Figure
from spatialiq.report.provenance import GroupRuns, Provenance, simulation_notice
from spatialiq.report.request import Request
from spatialiq.table import Record
from spatialiq.warehouse.seeds import title_of


class Wanted(NamedTuple):
    figure: Figure
    rows: Rows
    files: dict[str, str]  # By format.


def wanted(folder: Folder, request: Request, recorded: Provenance) -> tuple[list[Wanted], list[str]]:
    """The figures, and notes on those with nothing to draw, whose earlier files are deleted."""
    cast = _cast(folder, recorded.groups)
    found, notes = [], []
    for output in outputs():
        if not (output.chart and output.table_file and output.group in request.rewritten):
            continue
        table, runs = output.table_file, recorded.groups.get(str(output.group), [])
        if folder.has_data(table):
            rows = folder.rows(table)
            remarks = " ".join(filter(None, [output.notes, _left_out(runs, rows)]))
            shown = cast.only({row["model"] for row in rows if "model" in row})
            figure = Figure(
                table, folder.fingerprint(table), output.chart, shown, output.title, remarks, simulation_notice(runs)
            )
            found.append(Wanted(figure, rows, output.figure_files))
        else:
            folder.pending |= dict.fromkeys(output.figure_files.values())
            notes += [f"Skipped {output.paper_id}: {NOTHING_TO_DRAW}."] * folder.has(table)
    return [*found, *(_of_benchmarks(folder, recorded) if request.is_of_all_groups else ())], notes


def _cast(folder: Folder, groups: GroupRuns) -> Cast:
    """Looks are shared out over every group, wanted or not, so that they do not depend on --groups."""
    models = {group: {run["model"] for run in groups.get(group, [])} for group in group_descriptions()}
    for output in outputs():
        if output.chart and output.table_file:
            rows = folder.rows(output.table_file)
            models[str(output.group)] |= {
                row["model"] for row in rows if "model" in row and row.get("level") != "aggregate"
            }
    roles = {"human": "human"} | {run["model"]: run["role"] for runs in groups.values() for run in runs}
    return Cast.of(list(models.values()), humans={model for model, role in roles.items() if role == "human"})


def _of_benchmarks(folder: Folder, recorded: Provenance) -> Iterator[Wanted]:
    for name in benchmarks.in_folder(folder):
        table, title = benchmark_file(name, "accuracy.csv"), f"{title_of(name)}: scores by task"
        notice = simulation_notice([run for run in recorded.runs if run.get("benchmark") == name])
        figure = Figure(table, folder.fingerprint(table), "benchmark", Cast.of([], set()), title, "", notice)
        yield Wanted(figure, folder.rows(table), benchmark_figure_files(name))


def _left_out(runs: list[Record], rows: Rows) -> str:
    """A sentence that names the group's runs with no row in a table of runs."""
    shown = {row.get("model") for row in rows}
    absent = [run.get("display_name") or run["model"] for run in runs if run["model"] not in shown]
    return f"Nothing to show for {', '.join(absent)}." if absent and None not in shown else ""
