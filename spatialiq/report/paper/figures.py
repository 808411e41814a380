"""Which of the paper's figures can be drawn from the tables in the output folder, and in which colours."""

from collections.abc import Iterable

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.figures.palette import HUMAN
from spatialiq.phrases import listed
from spatialiq.report.figure_specs import FigureSpec, colours_in
from spatialiq.report.figures import figure_files
from spatialiq.report.folder import Folder
from spatialiq.report.paper.caveats import find_partial_scores, list_cautions
from spatialiq.report.paper.outputs import Output, outputs
from spatialiq.report.provenance import Provenance, RecordedRun, describe_simulation
from spatialiq.table import Table

NOTHING_TO_DRAW = "no run has the columns that it needs"


def plan_figures(folder: Folder, rewritten: list[str], recorded: Provenance) -> tuple[list[FigureSpec], list[str]]:
    """Return the groups' figures, and notes on those with nothing to draw, whose earlier files are deleted."""
    tables = {output: folder.read_table(str(output.table_file)) for output in outputs() if output.figure}
    colours = _guess_colours(tables.values(), recorded) | recorded.colours
    figures, notes = [], []
    for output, table in tables.items():
        if output.group not in rewritten:
            continue
        if not has_data(table):
            folder.delete(figure_files(output.figure_stem))
            if folder.has(str(output.table_file)):
                notes.append(f"Skipped {output.paper_id}: {NOTHING_TO_DRAW}.")
            continue
        figures.append(plan_figure(output, folder, recorded, colours))
    return figures, notes


def plan_figure(output: Output, folder: Folder, recorded: Provenance, colours: dict[str, int]) -> FigureSpec:
    table, group = folder.read_table(str(output.table_file)), str(output.group)
    runs, models = recorded.groups.get(group, []), {row.get("model") for row in table.records()}
    benchmark, partial = builtin_benchmark(DEFAULT_BENCHMARK), find_partial_scores(folder, group)
    remarks = [output.notes, _name_absent_runs(runs, models), *_list_caveats(table, group, partial)]
    return FigureSpec(
        stem=output.figure_stem,
        table_file=str(output.table_file),
        chart=str(output.chart),
        title=output.title,
        remarks=" ".join(filter(None, remarks)),
        notice=describe_simulation(runs),
        colours=colours_in(table, colours),
        benchmark=benchmark,
        partial_models=sorted(model for model, task in partial if task == benchmark.headline and model in models),
    )


def has_data(table: Table) -> bool:
    """Say whether a table has a row that counts something."""
    return any(row.get("n") != "0" for row in table.records())


def _guess_colours(tables: Iterable[Table], recorded: Provenance) -> dict[str, int]:
    """Return colours for tables that came from elsewhere. Without any record, only the paper's name tells the human."""
    rows = (row for table in tables for row in table.records() if "model" in row and row.get("level") != "aggregate")
    roles = {"human": "human"} | {run.model: run.role for runs in recorded.groups.values() for run in runs}
    humans = [model for model, role in roles.items() if role == "human"]
    models = dict.fromkeys(row["model"] for row in rows if row["model"] not in humans)
    return {model: number for number, model in enumerate(models)} | dict.fromkeys(humans, HUMAN)


def _name_absent_runs(runs: list[RecordedRun], models: set[str | None]) -> str:
    """Return a sentence on the group's runs that have no row. A table of pooled runs has None for its models."""
    absent = [run.display_name for run in runs if run.model not in models]
    return f"Nothing to show for {', '.join(absent)}." if absent and None not in models else ""


def _list_caveats(table: Table, group: str, partial: set[tuple[str, str]]) -> list[str]:
    """Return sentences on the partial scores that a figure rests on, and any caution on its tasks."""
    benchmark, rows, parts = builtin_benchmark(DEFAULT_BENCHMARK), table.records(), []
    tasks = {row.get(name, "") for row in rows if row.get("n") != "0" for name in ("source_task", "source_focus_task")}
    names = {row.get("model"): row.get("display_name") for row in rows}
    for model in sorted({model for model, _ in partial}):
        if own := benchmark.in_order(task for task in {*tasks, benchmark.headline} if (model, task) in partial):
            parts.append(f"{names.get(model) or model} on {listed([benchmark.name_of(task) for task in own], most=3)}")
    sentences = [f"Partial, with too few scenes to be compared: {'; '.join(parts)}."] if parts else []
    return [*sentences, *list_cautions(group, tasks)]
