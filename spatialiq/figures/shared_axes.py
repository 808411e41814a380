"""Drawing on an Axes that shares an axis with others, whose names and limits are then theirs too."""

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from spatialiq.errors import SpatialIQError
from spatialiq.figures.layout import Plot, measure_axes


def plot_beside_others(plot: Plot, ax: Axes) -> None:
    """Draw a panel without renaming or cutting off what is already drawn on the Axes that share an axis with it."""
    shared = [letter for letter in "xy" if _is_in_use(ax, letter)]
    if shared:
        _refuse_other_names(plot, ax, shared)
    earlier = {letter: list(_get_axis(ax, letter).get_view_interval()) for letter in shared}
    plot(ax)
    for letter, limits in earlier.items():
        ends = [*limits, *_get_axis(ax, letter).get_view_interval()]
        is_inverted = bool(_get_axis(ax, letter).get_inverted())
        ax.set(**{f"{letter}lim": sorted((min(ends), max(ends)), reverse=is_inverted)})


def list_shared_names(ax: Axes) -> list[str]:
    """Return the names that another panel has put on this one's y axis."""
    return list(_read_names(ax.yaxis).values()) if _is_in_use(ax, "y") else []


def _refuse_other_names(plot: Plot, ax: Axes, shared: list[str]) -> None:
    """The panel is tried on a copy of the Axes, so that a refusal leaves the user's figure as it was."""
    names = {letter: _read_names(_get_axis(ax, letter)) for letter in shared}
    other, trial = Figure(figsize=measure_axes(ax)).subplots(2, gridspec_kw={"left": 0, "right": 1}, sharey=True)
    other.plot(0, 0)
    if names.get("y"):
        trial.set_yticks(list(names["y"]), list(names["y"].values()))
    plot(trial)
    for letter in shared:
        if _read_names(_get_axis(trial, letter)) != names[letter]:
            raise SpatialIQError(
                f"This Axes shares its {letter} axis with a panel that has other labels there, which would then be "
                f"wrong. Draw the same runs in both, or make the Axes without share{letter}."
            )


def _is_in_use(ax: Axes, letter: str) -> bool:
    sharers = ax.get_shared_x_axes() if letter == "x" else ax.get_shared_y_axes()
    return any(other is not ax and other.has_data() for other in sharers.get_siblings(ax))


def _get_axis(ax: Axes, letter: str) -> Axis:
    return ax.xaxis if letter == "x" else ax.yaxis


def _read_names(axis: Axis) -> dict[float, str]:
    """Return the labels by their places, if they were set by hand. Those of a plain scale suit any panel."""
    if not isinstance(axis.get_major_locator(), FixedLocator):
        return {}
    places = axis.get_majorticklocs().tolist()
    return dict(zip(places, axis.get_major_formatter().format_ticks(places), strict=True))
