"""Which chart draws each table or result, and what is written above it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from pandas import DataFrame

from spatialiq.errors import PackageError
from spatialiq.figures import format_of, paper
from spatialiq.figures.diagnosis import draw_diagnosis
from spatialiq.figures.layout import Chart
from spatialiq.figures.render import Header, render_figure
from spatialiq.figures.results import draw_results
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.scores import draw_scores_by_factor, draw_scores_by_task
from spatialiq.figures.training import draw_trend
from spatialiq.output.dataframes import to_dataframe
from spatialiq.paths import write_atomically
from spatialiq.queries.diagnosis import Diagnosis
from spatialiq.queries.matrix import Matrix
from spatialiq.queries.runs import display_as
from spatialiq.queries.trend import Trend
from spatialiq.report.colours import assign_colours
from spatialiq.report.figure_specs import FigureSpec, Look
from spatialiq.warehouse import store
from spatialiq.warehouse.runs import all_revisions

Drawable = Diagnosis | Matrix | Trend

_GENERAL_CHARTS = {"by_task": draw_scores_by_task, "by_factor": draw_scores_by_factor, "by_step": draw_trend}


@dataclass(frozen=True)
class Drawing:
    """`arrange` lays the chart out with the rcParams that hold when it is called."""

    arrange: Callable[[], Chart]
    header: Header


def prepare_table(
    figure: FigureSpec, table: DataFrame, *, is_bare: bool, chosen_colours: Mapping[str, str] | None = None
) -> Drawing:
    styles = RunStyles(figure.colours, figure.partial_models, chosen_colours or {})
    if figure.benchmark:
        if figure.chart not in paper.CHARTS:
            raise PackageError(f"outputs.toml names the chart {figure.chart}: use one of {', '.join(paper.CHARTS)}.")
        arrange = partial(paper.CHARTS[figure.chart], table, figure.benchmark, styles)
    elif "." in figure.chart:
        module, function = figure.chart.split(".")
        arrange = partial(getattr(import_module(f"spatialiq.figures.{module}"), function), table, styles)
    else:
        labelled = table.assign(run=table["run"].replace(figure.run_labels)) if figure.run_labels else table
        arrange = partial(_GENERAL_CHARTS[figure.chart], labelled, styles)
    return Drawing(arrange, Header(figure.title, remarks=figure.remarks, notice=figure.notice, is_bare=is_bare))


def prepare_result(
    warehouse: Path, result: Drawable, *, is_bare: bool, chosen_colours: Mapping[str, str] | None = None
) -> Drawing:
    with store.reading(warehouse) as connection:
        styles = RunStyles(assign_colours(all_revisions(connection)), chosen_colours=chosen_colours or {})
    table, title = to_dataframe(result.to_table()), result.title
    if isinstance(result, Diagnosis):
        run = result.run
        title = display_as(run, title)

        def arrange() -> Chart:
            [styled] = styles.name_runs(
                [(run.model, run.model, run.model if run.model in styles.numbers else run.recipe)]
            )
            return draw_diagnosis(table, result.benchmark, styled.style.colour)
    else:
        arrange = partial(draw_results, table) if isinstance(result, Matrix) else partial(draw_trend, table, styles)
    remarks = " ".join(note.text.replace("`", "") for note in result.notes)
    return Drawing(
        arrange, Header(title, result.verdict, remarks, "Simulated data" if result.is_simulated else "", is_bare)
    )


def save_plot(warehouse: Path, result: Drawable, path: Path, look: Look) -> list[str]:
    """Draw the result as a file, and return notes for the user."""
    form, drawing = format_of(path), prepare_result(warehouse, result, is_bare=look.is_bare)
    rendered = render_figure(drawing.arrange, drawing.header, [form], style=look.style)
    write_atomically(path, rendered.files[form])
    return rendered.notes
