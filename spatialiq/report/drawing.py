"""The figures stage: each figure from its table in the output folder."""

from spatialiq.figures import charts, style
from spatialiq.figures.runs import Cast
from spatialiq.progress import Track
from spatialiq.report.folder import Folder
from spatialiq.report.manifest import SOURCE_KEY
from spatialiq.report.outputs import group_descriptions, outputs
from spatialiq.report.provenance import GroupRuns, simulation_notice


def draw_figures(folder: Folder, wanted: list[str], groups: GroupRuns, track: Track) -> list[str]:
    """Returns notes for the user."""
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
        for output in track("Drawing figures", [output for output in figures if output.group in wanted]):
            table, figure = str(output.table_file), str(output.figure_file)
            if not tables[output]:
                folder.pending[figure] = None
                if folder.read(table) is not None:
                    notes.append(f"Skipped {output.paper_id}: {table} has no rows.")
                continue
            try:
                page = charts.CHARTS[str(output.chart)](tables[output], cast)
            except (KeyError, ValueError) as error:
                problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                raise folder.unreadable(table, problem) from error
            notice = simulation_notice(groups.get(str(output.group), []))
            folder.pending[figure] = page.to_png(output.title, notice, {SOURCE_KEY: folder.fingerprint(table)})
    return notes + font_notes
