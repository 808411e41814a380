"""How numbers are written in a screen's tables."""

from spatialiq.answers.answer import is_significant
from spatialiq.cli.screens.screen import NO_STAR, Cell
from spatialiq.phrases import percent, points
from spatialiq.table import Record


def rate(value: float | None) -> str:
    return "" if value is None else percent(value)


def interval(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{100 * low:z.1f} to {100 * high:z4.1f}"


def signed_interval(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{points(low)} to {points(high):>5}"


def whole(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def p_value(p: float | None) -> str:
    """A significant p never rounds up to 0.050."""
    return "" if p is None else "<0.001" if p < 0.001 else f"{min(p, 0.049) if p < 0.05 else p:.3f}"


def change(test: Record) -> Cell:
    """A difference in points, starred and coloured if it is significant."""
    if test["difference"] is None:
        return ""
    if is_significant(test):
        return f"{points(test['difference'])}*", "bold green" if test["difference"] > 0 else "bold red"
    return points(test["difference"]) + NO_STAR
