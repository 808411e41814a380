"""Each run's colour, marker and label."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pandas import DataFrame

from spatialiq.escapes import one_line
from spatialiq.figures.palette import HUMAN
from spatialiq.figures.theme import background, human_colour, run_colours
from spatialiq.phrases import make_labels_unique, natural

_MARKERS = "osD^PvXh<p>"
_HATCHES = ("////", "....", "xxxx", "\\\\\\\\", "||||", "oo")
_DASHES = ((4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2))


@dataclass(frozen=True)
class RunStyle:
    """Runs of one colour in one figure each have a `cycle` of their own, with its hatch, dashes and marker."""

    colour: str
    number: int  # This is its place in the palette.
    cycle: int = 0

    @property
    def is_human(self) -> bool:
        return self.number == HUMAN

    @property
    def hatch(self) -> str:
        if self.cycle == 0:
            return ""
        n_stripes, index = divmod(self.cycle - 1, len(_HATCHES))
        return _HATCHES[index] + "-" * n_stripes

    @property
    def line(self) -> dict[str, Any]:
        """The keyword arguments for `Axes.plot`."""
        dashes = (0, _DASHES[(self.cycle - 1) % len(_DASHES)]) if self.cycle else "solid"
        marker = "*" if self.is_human and not self.cycle else _MARKERS[(self.number + self.cycle) % len(_MARKERS)]
        face = background() if self.cycle % 2 else self.colour
        return {"color": self.colour, "marker": marker, "markerfacecolor": face, "linestyle": dashes}


@dataclass(frozen=True)
class Run:
    """A run as a figure shows it."""

    model: str  # This tells it from the figure's other runs.
    label: str
    style: RunStyle


@dataclass(frozen=True)
class RunStyles:
    """The keys are the names of models and recipes."""

    numbers: Mapping[str, int] = field(default_factory=dict)  # These are places in the palette.
    partial_models: Collection[str] = ()
    chosen_colours: Mapping[str, str] = field(default_factory=dict)  # The user's own take the place of the palette's.

    def name_runs(self, rows: Iterable[tuple[str, str, str]]) -> list[Run]:
        """Make a run of each key, label and owner. The owner is the model or recipe whose colour it has."""
        rows = list(rows)
        unknown = sorted({owner for *_, owner in rows} - self.numbers.keys(), key=natural)
        first_free = max(self.numbers.values(), default=HUMAN) + 1
        numbers = {**self.numbers, **{owner: number for number, owner in enumerate(unknown, first_free)}}
        labels = make_labels_unique({key: label for key, label, _ in rows})
        runs = []
        for key, _, owner in rows:
            style = pick_style(numbers[owner])
            colour = self.chosen_colours.get(key) or self.chosen_colours.get(owner, style.colour)
            runs.append(Run(key, one_line(labels[key]), replace(style, colour=colour)))
        return tell_apart(runs)

    def list_runs(self, table: DataFrame, scores: Mapping[Any, float] | None = None) -> list[Run]:
        """Return the table's runs: humans first and partial runs last, then by score from the highest, then by name.

        The column `model` tells the runs apart, and is also their owner unless there is a column `owner`.
        """
        rows = table.drop_duplicates("model")
        runs = self.name_runs(zip(rows["model"], rows["display_name"], rows.get("owner", rows["model"]), strict=True))
        known = {model: score for model, score in (scores or {}).items() if not math.isnan(score)}

        def place(run: Run) -> tuple[bool, bool, float, str, str]:
            is_partial, score = run.model in self.partial_models, known.get(run.model, -math.inf)
            return is_partial, not run.style.is_human, -score, natural(run.model), run.model

        return [
            mark_run(run, "partial") if run.model in self.partial_models else run for run in sorted(runs, key=place)
        ]


def mark_run(run: Run, remark: str) -> Run:
    return replace(run, label=f"{run.label} ({remark})")


def pick_style(number: int) -> RunStyle:
    colours = run_colours()
    if number == HUMAN:
        return RunStyle(human_colour(), HUMAN)
    return RunStyle(colours[number % len(colours)], number % len(colours))


def tell_apart(runs: Sequence[Run]) -> list[Run]:
    """Give the runs that share a colour different cycles, in the order of their names."""
    seen: Counter[str] = Counter()
    cycles = {}
    for run in sorted(runs, key=lambda run: (natural(run.model), run.model)):
        cycles[run.model] = seen[run.style.colour]
        seen[run.style.colour] += 1
    return [replace(run, style=replace(run.style, cycle=cycles[run.model])) for run in runs]
