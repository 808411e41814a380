"""Legends. In a figure of ours one goes under its panels, in as many columns as fit. Lengths are in inches."""

import math
from collections.abc import Sequence
from dataclasses import replace

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from spatialiq.figures.layout import Row, measure_room, split
from spatialiq.figures.run_styles import Run
from spatialiq.figures.text import measure_em, measure_height, measure_line_height, measure_width, wrap
from spatialiq.figures.theme import legend_font

Entry = tuple[Artist, str]

_HANDLE_LENGTH = 2.6  # This is in font sizes, and long enough to show the dashes.
_MOST_ENTRIES_INSIDE = 5


def list_entries(runs: Sequence[Run]) -> list[Entry]:
    return [(Line2D([], [], **run.style.line), run.label) for run in runs]


def with_legend(row: Row, entries: Sequence[Entry]) -> Row:
    """Return the row with a legend under it, which belongs to its last Axes."""
    font = legend_font()
    em, border = measure_em(**font), 2 * rcParams["legend.borderpad"] * measure_em(**font)
    key, spacing = (_HANDLE_LENGTH + rcParams["legend.handletextpad"]) * em, rcParams["legend.columnspacing"] * em
    room = measure_room() - border
    labels = [wrap(label, room - key, **font) for _, label in entries]
    n_columns = max(1, int((room + spacing) / (key + measure_width(labels, **font) + spacing)))
    columns = split(labels, math.ceil(len(labels) / n_columns))
    heights = [
        [measure_height([each], **font) + rcParams["legend.labelspacing"] * em for each in own] for own in columns
    ]
    left = row.left + (len(row.plots) - 1) * (row.width + row.gap)

    def draw_last(ax: Axes) -> None:
        row.plots[-1](ax)
        corner = (-left / row.width, -row.below / row.height)
        ax.legend(
            [handle for handle, _ in entries],
            labels,
            loc="upper left",
            bbox_to_anchor=corner,
            borderaxespad=0,
            ncols=len(columns),
            handlelength=_HANDLE_LENGTH,
        )

    below = row.below + max(map(sum, heights)) + border + measure_line_height() / 2
    return replace(row, plots=[*row.plots[:-1], draw_last], below=below)


def add_legend(entries: Sequence[Entry], ax: Axes) -> None:
    """Put a legend on someone else's Axes: where their settings say, or beside it if it would hide the marks."""
    handles, labels = zip(*entries, strict=True)
    if len(entries) <= _MOST_ENTRIES_INSIDE:
        ax.legend(handles, labels)
    else:
        ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
