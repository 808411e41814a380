"""How numbers are written in a screen's tables."""

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.output.screens.screen import NO_STAR, Cell, Styled
from spatialiq.phrases import percent, points
from spatialiq.queries.differences import Difference


def rate(value: float | None) -> str:
    return "" if value is None else percent(value)


def interval(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{100 * low:z.1f} to {100 * high:z4.1f}"


def in_points(size: float | None, decimals: int = 1) -> str:
    return "" if size is None else f"{100 * size:.{decimals}f}"


def whole(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def task_cells(benchmark: Benchmark, task: str) -> list[Styled]:
    """Return the task's name and, where a paper's label could be mistaken for it, its name in the files."""
    name = (benchmark.name_of(task), "bold" if task == benchmark.headline else "")
    return [name, (task if benchmark.tasks[task].paper_id else "", "dim")]


def name_task(benchmark: Benchmark, task: str) -> str:
    name = benchmark.name_of(task)
    return name if name == task else f"{name} ({task})"


def shorten_reply(text: str | None, longest: int) -> str:
    """Put a text on one line. A long one keeps both its ends, since the answer usually comes last."""
    line = " ".join((text or "").split())
    return line if len(line) <= longest else f"{line[: longest // 3]} … {line[-2 * longest // 3 :]}"


def starred_points(test: Difference) -> Cell:
    """Return the difference in points, starred and coloured if it is significant."""
    if test.is_significant:
        return f"{points(test.difference)}*", "bold green" if test.difference > 0 else "bold red"
    return points(test.difference) + NO_STAR


def difference_cells(test: Difference) -> list[Cell]:
    """Return the difference, its interval, its p, and what changed."""
    return [
        starred_points(test),
        difference_interval(test),
        p_value(test.p_holm),
        whole(test.fixed),
        whole(test.broken),
    ]


def difference_interval(test: Difference) -> str:
    return "" if test.ci_low is None or test.ci_high is None else f"{points(test.ci_low)} to {points(test.ci_high):>5}"


def p_value(p: float | None) -> str:
    """A significant p never rounds up to 0.050."""
    if p is None:
        return ""
    return "<0.001" if p < 0.001 else f"{min(p, 0.049) if p < 0.05 else p:.3f}"
