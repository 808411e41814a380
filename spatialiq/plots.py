"""Every figure as a function, for a notebook or a manuscript. The functions named in `__all__` are public.

Each takes a warehouse from `spatialiq.connect`, draws with matplotlib's present rcParams, and returns a `Figure` with
no title. Its `caption` says how to read it. All of them also take these:

- `ax`: an Axes to draw one panel on, which is then returned in the figure's place.
- `panel`: that panel's title, if there are several. Without `ax`, the figure has only this panel.
- `width`: the figure's width in inches, in place of that of `rcParams["figure.figsize"]`. The height follows from it.
- `colors`: matplotlib colours for some models or recipes, as in `{"grpo": "crimson"}`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like, to_hex
from matplotlib.figure import Figure

from spatialiq.api import Warehouse, command
from spatialiq.arguments import as_list, list_run_names
from spatialiq.errors import SpatialIQError
from spatialiq.figures.render import draw_panel, make_figure, make_panel_figure
from spatialiq.figures.tables import read_table
from spatialiq.phrases import quote, suggest
from spatialiq.progress import log
from spatialiq.queries import drawn_scores
from spatialiq.queries.board_runs import reading_board_runs
from spatialiq.queries.diagnose import diagnose as diagnose_run
from spatialiq.queries.matrix import MatrixOptions
from spatialiq.queries.matrix import matrix as tabulate
from spatialiq.queries.measures import parse_measure
from spatialiq.queries.result import Note
from spatialiq.queries.trend import trend as follow
from spatialiq.report import charts, single_figures
from spatialiq.warehouse import store
from spatialiq.warehouse.runs import all_revisions

__all__ = ["diagnose", "matrix", "paper", "scores", "slices", "trend", "view"]

_WIDTHS = (1.5, 100.0)  # These are the least and the most, in inches.


@command
def scores(
    warehouse: Warehouse,
    *runs: str | Iterable[str],
    task: str | Sequence[str] | None = None,
    group: str | None = None,
    benchmark: str | None = None,
    recipes: bool = False,
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """A bar with its interval for each run or recipe, in a panel for each task. The runs are as in `leaderboard`."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    names = list_run_names(runs)
    with reading_board_runs(warehouse.path, names, group, benchmark, by_recipe=recipes) as (connection, chosen, notes):
        found = drawn_scores.list_scores_by_task(connection, chosen, as_list(task))
        planned = single_figures.plan_scores(connection, found, "by_task")
    return target.draw_table(planned, notes)


@command
def slices(
    warehouse: Warehouse,
    *runs: str | Iterable[str],
    task: str | None = None,
    factor: str | None = None,
    group: str | None = None,
    benchmark: str | None = None,
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """A line for each run across the levels of a factor, in a panel for each factor."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    with reading_board_runs(warehouse.path, list_run_names(runs), group, benchmark) as (connection, chosen, notes):
        found = drawn_scores.list_scores_by_factor(connection, chosen, task, factor)
        planned = single_figures.plan_scores(connection, found, "by_factor")
    return target.draw_table(planned, notes)


@command
def trend(
    warehouse: Warehouse,
    family: str | None = None,
    *,
    task: str | None = None,
    benchmark: str | None = None,
    recipes: bool = False,
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """Accuracy by training step, as `Warehouse.trend` gives it."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    return target.draw_result(warehouse, follow(warehouse.path, family, task, benchmark, by_recipe=recipes))


@command
def matrix(
    warehouse: Warehouse,
    *runs: str | Iterable[str],
    baseline: str | None = None,
    benchmark: str | Sequence[str] | None = None,
    task: str | Sequence[str] | None = None,
    all_tasks: bool = False,
    measure: str | None = None,
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
) -> Figure | Axes:
    """A heat map of `Warehouse.matrix`: of the gains over a baseline, or else of the scores."""
    target = _Target.parse(warehouse, ax, panel, width, None)
    asked = MatrixOptions(
        list_run_names(runs), baseline, as_list(benchmark), as_list(task), all_tasks, parse_measure(measure)
    )
    return target.draw_result(warehouse, tabulate(warehouse.path, asked))


@command
def diagnose(
    warehouse: Warehouse,
    run: str,
    *,
    benchmark: str | None = None,
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """A run's or a recipe's scores along the hierarchy of tasks, and its wrong answers."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    return target.draw_result(warehouse, diagnose_run(warehouse.path, run, benchmark))


@command
def paper(
    warehouse: Warehouse,
    number: int,
    *runs: str | Iterable[str],
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """The paper's figure of this number, of its whole group or of these runs alone."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    return target.draw_table(single_figures.plan_paper_figure(warehouse.path, number, list_run_names(runs)))


@command
def view(
    warehouse: Warehouse,
    name: str,
    *runs: str | Iterable[str],
    ax: Axes | None = None,
    panel: str | None = None,
    width: float | None = None,
    colors: Mapping[str, str] | None = None,
) -> Figure | Axes:
    """The figure of one of a benchmark's own views, of all its runs or of these alone."""
    target = _Target.parse(warehouse, ax, panel, width, colors)
    return target.draw_table(single_figures.plan_view(warehouse.path, name, list_run_names(runs)))


@dataclass(frozen=True)
class _Target:
    """Where and how the user wants a figure drawn."""

    ax: Axes | None
    panel: str | None
    width: float | None
    colours: dict[str, str]

    @classmethod
    def parse(
        cls,
        warehouse: Warehouse,
        ax: Axes | None,
        panel: str | None,
        width: float | None,
        colours: Mapping[str, str] | None,
    ) -> "_Target":
        if ax is not None and width is not None:
            raise SpatialIQError("An Axes has its own size, so ax does not go with width.")
        if width is not None and not _WIDTHS[0] <= width <= _WIDTHS[1]:
            raise SpatialIQError(f"width is in inches, from {_WIDTHS[0]:g} to {_WIDTHS[1]:g}, and not {width:g}.")
        return cls(ax, panel, width, _check_colours(warehouse, colours) if colours else {})

    def draw_table(self, planned: single_figures.Planned, notes: Sequence[Note] = ()) -> Figure | Axes:
        figure, content = planned
        for note in notes:
            log.warning("%s", note.text)
        return self._draw(charts.prepare_table(figure, read_table(content), is_bare=True, chosen_colours=self.colours))

    def draw_result(self, warehouse: Warehouse, result: charts.Drawable) -> Figure | Axes:
        return self._draw(charts.prepare_result(warehouse.path, result, is_bare=True, chosen_colours=self.colours))

    def _draw(self, drawing: charts.Drawing) -> Figure | Axes:
        if drawing.header.remarks:
            log.warning("%s", drawing.header.remarks)
        if self.ax is not None:
            draw_panel(drawing.arrange, drawing.header, self.panel, self.ax)
            return self.ax
        usual_width, usual_height = rcParams["figure.figsize"]
        width = self.width or usual_width
        with rc_context({"figure.figsize": (width, usual_height * width / usual_width)}):
            if self.panel is None:
                return make_figure(drawing.arrange, drawing.header)
            return make_panel_figure(drawing.arrange, drawing.header, self.panel)


def _check_colours(warehouse: Warehouse, colours: Mapping[str, str]) -> dict[str, str]:
    with store.reading(warehouse.path) as connection:
        known = sorted({name for run in all_revisions(connection) for name in (run.model, run.recipe, run.family)})
    for name, colour in colours.items():
        if name not in known:
            raise SpatialIQError(f"colors names {quote(name)}, which is no model or recipe.{suggest(name, known)}")
        if not is_color_like(colour):
            raise SpatialIQError(f"matplotlib knows no colour {quote(colour)}. Give one such as crimson or #0072b2.")
    return {name: to_hex(colour) for name, colour in colours.items()}
