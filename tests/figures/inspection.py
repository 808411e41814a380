"""Drawing a figure without saving it, and reading what is on it."""

from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from spatialiq.escapes import one_line
from spatialiq.figures.render import Header, make_figure
from spatialiq.figures.styles import read_styles, use_style

HEADER = Header("A title", notice="Simulated data")
COLUMN = ["spatialiq.column"]
# Each has its styles, the width that they ask for, and the smallest text that they allow.
PAGE_AND_COLUMN = {"page": ([], 7.0, 8), "column": (COLUMN, 3.25, 7)}
ODD_NAMES = [
    "_base",
    "run$$v2",
    "nan",
    "007",
    "a $x^2$ b",
    "red\x1b[31m\nline",
    "organisation/a-checkpoint-with-a-very-long-name-step12000",
]


def name_runs(n):
    return [*ODD_NAMES, *(f"model-{index}" for index in range(n))][:n]


def draw(chart, *arguments, style=(), header=HEADER):
    with use_style(read_styles(style) if style else None):
        return lay_out(make_figure(partial(chart, *arguments), header))


def lay_out(figure):
    FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    return figure


def list_texts(figure):
    texts = list(figure.texts)
    for ax in figure.axes:
        texts += [child for child in ax.get_children() if hasattr(child, "get_text")]
        if ax.get_legend():
            texts += ax.get_legend().get_texts()
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            low, high = sorted(axis.get_view_interval())
            ticks = [tick for tick in axis.get_major_ticks() if low - 1e-9 <= tick.get_loc() <= high + 1e-9]
            texts += [axis.label, *(label for tick in ticks for label in (tick.label1, tick.label2))]
    return [text for text in texts if text.get_visible() and text.get_text()]


def read(figure):
    return [text.get_text() for text in list_texts(figure)]


def read_axes(ax):
    return [text.get_text() for text in ax.texts]


def find_panel(figure, title):
    [ax] = [ax for ax in figure.axes if title in (ax.get_title("left"), ax.get_title("center"))]
    return ax


def find_missing_names(figure, names):
    """A name may be wrapped, and a control character is spelled out."""
    written = {"".join(text.split()) for text in read(figure)}
    return [name for name in names if "".join(one_line(name).split()) not in written]


def find_text_faults(figure, smallest=8):
    """Return the texts that are too small, read as mathematics, cut off or on top of another."""
    texts = list_texts(figure)
    boxes = {text: text.get_window_extent(figure.canvas.get_renderer()) for text in texts}
    x0, y0, x1, y1 = np.array([boxes[text].extents for text in texts]).T
    overlaps = np.triu((x0[:, None] < x1) & (x1[:, None] > x0) & (y0[:, None] < y1) & (y1[:, None] > y0), 1)
    return [
        *(("small", text) for text in texts if text.get_fontsize() < smallest),
        *(("mathematics", text) for text in texts if "$" in text.get_text() and text.get_parse_math()),
        *(("cut off", text) for text in texts if figure.bbox.count_contains(boxes[text].corners()) < 4),
        *(("overlap", texts[i], texts[j]) for i, j in np.argwhere(overlaps)),
    ]
