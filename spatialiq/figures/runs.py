"""How each run looks and what it is called, the same in every figure."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from spatialiq.figures import style
from spatialiq.figures.cells import Rows
from spatialiq.phrases import natural

_MARKERS = "osD^vPX<>ph"
_HATCHES = ("////", "....", "xxxx", "\\\\\\\\", "||||", "oo")
_DASHES = ((4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2))


@dataclass(frozen=True)
class Look:
    """Once the colours run out, they come round again with another hatch, dash and marker."""

    colour: str
    marker: str
    lap: int = 0

    @property
    def hatch(self) -> str:
        rounds, index = divmod(self.lap - 1, len(_HATCHES))
        return _HATCHES[index] + "-" * rounds if self.lap else ""

    @property
    def line(self) -> dict[str, Any]:
        dashes = (0, _DASHES[(self.lap - 1) % len(_DASHES)]) if self.lap else "solid"
        return {"color": self.colour, "marker": self.marker, "linestyle": dashes, "markersize": 5, "linewidth": 1.3}


@dataclass(frozen=True)
class Run:
    model: str
    label: str
    look: Look


def nth_look(index: int) -> Look:
    lap, colour = divmod(index, len(style.PALETTE))
    return Look(style.PALETTE[colour], _MARKERS[index % len(_MARKERS)], lap)


def in_even_sets(runs: list[Run], most: int) -> list[list[Run]]:
    """The runs in as few sets of at most `most` as possible, all about one size."""
    size = math.ceil(len(runs) / math.ceil(len(runs) / most))
    return [runs[start : start + size] for start in range(0, len(runs), size)]


@dataclass(frozen=True)
class Cast:
    looks: dict[str, Look]  # By model.

    @classmethod
    def of(cls, groups: list[set[str]], humans: set[str]) -> Self:
        """Gives each model one look, which no model that shares a group with it has."""
        everyone = dict.fromkeys(model for group in groups for model in sorted(group))
        looks = {
            model: Look(style.HUMAN, "*", lap) for lap, model in enumerate(each for each in everyone if each in humans)
        }
        indexes: dict[str, int] = {}
        for model in everyone:
            if model not in humans:
                taken = {indexes.get(other) for group in groups if model in group for other in group}
                indexes[model] = next(index for index in count() if index not in taken)
                looks[model] = nth_look(indexes[model])
        return cls(looks)

    def only(self, models: set[str]) -> "Cast":
        return Cast({model: look for model, look in sorted(self.looks.items()) if model in models})

    def runs(self, rows: Rows, scores: Mapping[str, float] | None = None) -> list[Run]:
        """The rows' runs: humans first, then by score from the highest, then by name."""
        names = {row["model"]: row["display_name"] for row in rows}
        times_used = Counter(names.values())
        known = {model: score for model, score in (scores or {}).items() if not math.isnan(score)}
        ordered = sorted(
            names, key=lambda m: (self.looks[m].colour != style.HUMAN, -known.get(m, -math.inf), natural(m), m)
        )
        return [
            Run(
                model,
                names[model] if times_used[names[model]] == 1 else f"{names[model]} ({model})",
                self.looks[model],
            )
            for model in ordered
        ]
