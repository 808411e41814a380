"""Each run's colour and label, which are the same in every figure.

This module loads neither matplotlib nor pandas, since a report needs the styles to find out whether it must draw.
"""

import json
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

from spatialiq.escapes import one_line
from spatialiq.phrases import natural

if TYPE_CHECKING:
    from pandas import DataFrame

HUMAN_COLOUR = "#4a4a4a"
# Every pair of these stays apart under each of the three kinds of colour blindness, which a test checks.
PALETTE = (
    "#7788ff",
    "#bb6600",
    "#88aa66",
    "#880066",
    "#eecc22",
    "#447766",
    "#ff88bb",
    "#6633bb",
    "#bbccff",
    "#664400",
    "#996699",
    "#44ee99",
)
_MARKERS = "osD^vPX<>ph"
_HATCHES = ("////", "....", "xxxx", "\\\\\\\\", "||||", "oo")
_DASHES = ((4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2))


@dataclass(frozen=True)
class RunStyle:
    """When the colours run out, they come round again in a new `cycle`, which has its own hatch and dashes."""

    colour: str
    marker: str
    cycle: int = 0

    @property
    def is_human(self) -> bool:
        return self.colour == HUMAN_COLOUR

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
        return {"color": self.colour, "marker": self.marker, "linestyle": dashes}


@dataclass(frozen=True)
class Run:
    """A run as a figure shows it."""

    model: str
    label: str
    style: RunStyle


@dataclass(frozen=True)
class RunStyles:
    by_model: dict[str, RunStyle]
    partial_models: Sequence[str] = ()

    def select(self, models: Collection[str], partial_models: Collection[str] = ()) -> "RunStyles":
        """Keep only these models, so that a figure's cache key does not depend on the others."""
        kept = {model: style for model, style in sorted(self.by_model.items()) if model in models}
        return RunStyles(kept, [model for model in kept if model in partial_models])

    def to_json(self) -> str:
        return json.dumps(asdict(self)["by_model"], sort_keys=True)

    def list_runs(self, table: "DataFrame", scores: Mapping[Any, float] | None = None) -> list[Run]:
        """Return the table's runs: humans first and partial runs last, then by score from the highest, then by name."""
        names = dict(zip(table["model"], table["display_name"], strict=True))
        times_used = Counter(names.values())
        known = {model: score for model, score in (scores or {}).items() if not math.isnan(score)}

        def label(model: str) -> str:
            name = names[model] if times_used[names[model]] == 1 else f"{names[model]} ({model})"
            return one_line(f"{name} (partial)" if model in self.partial_models else name)

        def place(run: Run) -> tuple[bool, bool, float, str, str]:
            is_partial, score = run.model in self.partial_models, known.get(run.model, -math.inf)
            return is_partial, not run.style.is_human, -score, natural(run.model), run.model

        return sorted((Run(model, label(model), self.by_model[model]) for model in names), key=place)


def assign_styles(groups: Sequence[Collection[str]], humans: Collection[str]) -> RunStyles:
    """Give each model one style, which no model that shares a group with it has."""
    everyone = dict.fromkeys(model for group in groups for model in sorted(group))
    people = [model for model in everyone if model in humans]
    styles = {model: RunStyle(HUMAN_COLOUR, "*", cycle) for cycle, model in enumerate(people)}
    indexes: dict[str, int] = {}
    for model in everyone:
        if model not in humans:
            taken = {indexes.get(other) for group in groups if model in group for other in group}
            indexes[model] = next(index for index in count() if index not in taken)
            styles[model] = pick_style(indexes[model])
    return RunStyles(styles)


def pick_style(index: int) -> RunStyle:
    cycle, colour = divmod(index, len(PALETTE))
    return RunStyle(PALETTE[colour], _MARKERS[index % len(_MARKERS)], cycle)
