"""The figures stage: each figure from its table in the output folder."""

from spatialiq.figures import FORMATS, benchmark, charts, style
from spatialiq.figures.page import Page
from spatialiq.figures.runs import Cast
from spatialiq.progress import Track
from spatialiq.report import benchmarks
from spatialiq.report.folder import Folder
from spatialiq.report.manifest import NOTHING_TO_DRAW, SOURCE_KEY, has_data
from spatialiq.report.outputs import benchmark_file, group_descriptions, outputs
from spatialiq.report.provenance import Provenance, simulation_notice
from spatialiq.report.request import Request
from spatialiq.table import Record
from spatialiq.warehouse.definitions import title_of


def draw_figures(folder: Folder, request: Request, recorded: Provenance, track: Track) -> list[str]:
    """Returns notes for the user. A format that is already in the folder is redrawn too, so that none goes stale."""
    groups = recorded.groups
    figures = [output for output in outputs() if output.figure_file]
    tables = {output: folder.rows(str(output.table_file)) for output in figures}
    # Looks are shared out over every group, wanted or not, so that they do not depend on --groups.
    models = {group: {run["model"] for run in groups.get(group, [])} for group in group_descriptions()}
    for output, rows in tables.items():
        models[str(output.group)] |= {
            row["model"] for row in rows if "model" in row and row.get("level") != "aggregate"
        }
    roles = {"human": "human"} | {run["model"]: run["role"] for runs in groups.values() for run in runs}
    cast = Cast(list(models.values()), humans={model for model, role in roles.items() if role == "human"})
    notes = []
    with style.applied() as font_notes:
        for output in track("Drawing figures", [output for output in figures if output.group in request.rewritten]):
            table = str(output.table_file)
            if not has_data(tables[output]):
                folder.pending |= dict.fromkeys(output.figure_files.values())
                if folder.read(table) is not None:
                    notes.append(f"Skipped {output.paper_id}: {NOTHING_TO_DRAW}.")
                continue
            try:
                page = charts.CHARTS[str(output.chart)](tables[output], cast)
            except (KeyError, ValueError) as error:
                problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                raise folder.unreadable(table, problem) from error
            runs = groups.get(str(output.group), [])
            page.caption = " ".join(filter(None, [page.caption, output.notes, _left_out(runs, tables[output])]))
            page.finish(output.title, simulation_notice(runs))
            _add(folder, request, page, output.figure_files, table)
        for name in benchmarks.in_folder(folder) if request.is_of_all_groups else []:
            _draw_benchmark(folder, request, name, [run for run in recorded.runs if run.get("benchmark") == name])
    return notes + font_notes


def _draw_benchmark(folder: Folder, request: Request, name: str, runs: list[Record]) -> None:
    table = benchmark_file(name, "accuracy.csv")
    try:
        rows = [row | {"model": row["run"], "display_name": row["run"]} for row in folder.rows(table)]
        page = benchmark.by_task([row for row in rows if row["is_drawn"] == "True"] or rows)
    except (KeyError, ValueError, IndexError) as error:
        raise folder.unreadable(table, f"it lacks {error}") from error
    page.finish(f"{title_of(name)}: scores by task", simulation_notice(runs))
    _add(folder, request, page, {form: benchmark_file(name, f"accuracy.{form}") for form in FORMATS}, table)


def _add(folder: Folder, request: Request, page: Page, files: dict[str, str], table: str) -> None:
    for form, name in files.items():
        if form in ("png", *request.figure_formats) or folder.has(name):
            folder.pending[name] = page.render(form, {SOURCE_KEY: folder.fingerprint(table)})


def _left_out(runs: list[Record], rows: list[dict[str, str]]) -> str:
    """A sentence that names the group's runs with no row in a table of runs."""
    shown = {row.get("model") for row in rows}
    absent = [run.get("display_name") or run["model"] for run in runs if run["model"] not in shown]
    return f"Nothing to show for {', '.join(absent)}." if absent and None not in shown else ""
