"""What a figure is drawn from. This module loads no matplotlib, since a report needs it to tell whether to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.table import Table


@dataclass(frozen=True)
class FigureSpec:
    """All that a figure depends on, besides its table's content, the look and the code."""

    stem: str  # This is its file's name without the suffix.
    table_file: str
    chart: str  # A benchmark's own is named as its module of `figures`, a dot, and the function.
    title: str
    remarks: str
    notice: str
    colours: dict[str, int]
    run_labels: dict[str, str] = field(default_factory=dict)  # These replace values of the column `run`.
    # The paper's charts need these two, and the others find all that they need in the table.
    benchmark: Benchmark | None = None
    partial_models: Sequence[str] = ()


@dataclass(frozen=True)
class Look:
    """What `--style` and `--bare` ask of the figures."""

    style: Mapping[str, Any] = field(default_factory=dict)  # These are the rcParams that differ from ours.
    is_bare: bool = False

    @classmethod
    def parse(cls, styles: Sequence[str], is_bare: bool) -> Self:
        if not styles:
            return cls(is_bare=is_bare)
        from spatialiq.figures.styles import read_styles

        return cls(read_styles(styles), is_bare)


def colours_in(table: Table, colours: Mapping[str, int]) -> dict[str, int]:
    """Keep the colours of the table's own runs, so that another run's arrival does not make the figure outdated."""
    names = {row.get(column) for row in table.records() for column in ("model", "recipe")}
    return {name: number for name, number in colours.items() if name in names}
