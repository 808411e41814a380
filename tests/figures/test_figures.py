"""What a reader needs of every figure, checked on the drawn text and marks."""

import csv
import io
import itertools
import warnings

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from spatialiq.queries.answer import ask

from spatialiq.figures import style
from spatialiq.figures.cells import percent
from spatialiq.figures.charts import CHARTS
from spatialiq.figures.runs import Cast
from spatialiq.report.outputs import outputs
from spatialiq.table import Table
from spatialiq.warehouse import store

from support import paper_tables

# One figure for each kind of chart.
TABLES = {output.chart: output.table for output in reversed(outputs()) if output.chart} | {"benchmark": "benchmark"}
ODD_NAMES = ["_base", "run$$v2", "nan", "a $x^2$ b", "organisation/a-checkpoint-with-a-very-long-name-step12000"]


def parsed(warehouse):
    return {name: list(csv.DictReader(io.StringIO(text))) for name, text in paper_tables(warehouse).items()}


@pytest.fixture(scope="module")
def tables(study_warehouse):
    with store.reading(study_warehouse) as connection:
        scores = ask(connection, "benchmark_accuracy", benchmark="spatial_iq")
    text = Table.from_records([row for row in scores if "tuned" in row["model"]], list(scores[0])).to_csv()
    return parsed(study_warehouse) | {"benchmark": list(csv.DictReader(io.StringIO(text)))}


def with_runs(rows, names):
    """The table with its runs repeated under other names."""
    if "model" not in rows[0]:
        return rows
    models = itertools.cycle(sorted({row["model"] for row in rows} - {"aggregate"}, reverse=True))
    renamed = [
        row | {"model": name, "display_name": name, "run": name}
        for name, model in zip(names, models, strict=False)
        for row in rows
        if row["model"] == model
    ]
    return [row for row in rows if row["model"] == "aggregate"] + renamed


def drawn(chart, rows):
    """The page, and the box and artist of each text on it."""
    with style.applied():
        cast = Cast.of([{row.get("model", "") for row in rows}], humans={"human"})
        page = CHARTS[chart](rows, cast)
        page.finish("A title", "Simulated data")
        renderer = FigureCanvasAgg(page.figure).get_renderer()
        return page, [(each.get_window_extent(renderer), each) for each in [*page.labels.texts(), *page.figure.texts]]


def frames_of(page):
    """The marks of each frame, which share its clip box."""
    clipped = [artist for artist in page.figure.artists if artist.get_clip_box() is not None]
    return [list(group) for _, group in itertools.groupby(clipped, lambda mark: id(mark.get_clip_box()))]


def marks(frames, kind):
    return [mark for frame in frames for mark in frame if isinstance(mark, kind)]


@pytest.mark.parametrize("n_runs", [1, 40])
@pytest.mark.parametrize("chart", CHARTS)
def test_text_is_literal_legible_and_clear_of_other_text(tables, chart, n_runs):
    names = [*ODD_NAMES, *(f"model-{index}" for index in range(40))][:n_runs]
    page, texts = drawn(chart, with_runs(tables[TABLES[chart]], names))
    assert min(text.get_fontsize() for _, text in texts) >= 8
    assert not any(text.get_parse_math() for _, text in texts if "$" in text.get_text())
    if chart != "slices":
        lines = [text.get_text() for _, text in texts]
        written = {"".join(lines[start : start + n]) for start in range(len(lines)) for n in range(1, 12)}
        assert written >= set(names)
    assert [
        text for box, text in texts if not all(page.figure.bbox.contains(*corner) for corner in box.corners())
    ] == []
    # A slanted label's box is far larger than its letters.
    level = [(box, text) for box, text in texts if text.get_rotation() != 45]
    x0, y0, x1, y1 = np.array([box.extents for box, _ in level]).T
    overlaps = np.triu((x0[:, None] < x1) & (x1[:, None] > x0) & (y0[:, None] < y1) & (y1[:, None] > y0), 1)
    assert [(level[i][1], level[j][1]) for i, j in np.argwhere(overlaps)] == []


def test_bars_and_intervals_are_the_tables_and_zero_is_not_absence(load):
    rows = parsed(load(human_frq={"main": "1110", "task2": "0000"}, b_text={"main": "1000"}))[
        "table_06_text_task_accuracy"
    ]
    page, texts = drawn("task_accuracy", rows)
    assert {"0.0%", "not evaluated", "75.0%", "25.0%", "Accuracy"} <= {text.get_text() for _, text in texts}
    counting = frames_of(page)[1:2]
    [bars] = marks(counting, PolyCollection)
    assert [tuple(bar.get_extents().intervalx) for bar in bars.get_paths()] == [(0, 0.75), (0, 0.25)]
    assert list(map(to_hex, bars.get_facecolors())) == [style.HUMAN, style.PALETTE[0]]
    bounds = [
        float(row[end]) for row in rows if row["task"] == "Target1" for end in ("ci_low_wilson", "ci_high_wilson")
    ]
    assert [x for x in marks(counting, Line2D)[-1].get_xdata() if not np.isnan(x)] == bounds


def test_each_bar_has_its_runs_hatch(tables):
    names = [f"model-{index}" for index in range(40)]
    rows = with_runs(tables[TABLES["objects"]], names)
    page, texts = drawn("objects", rows)
    hatches = {run.label: run.look.hatch for run in Cast.of([set(names)], humans=set()).runs(rows, {})}
    in_order = [hatches[text.get_text()] for _, text in texts if text.get_text() in hatches][: len(names)]
    found = {
        round(bar[:4, 1].mean()): shape.get_hatch()
        for shape in marks(frames_of(page)[:1], PathPatch)
        for bar in shape.get_path().vertices.reshape(-1, 5, 2)
    }
    assert len(set(found.values())) > 1
    assert found == {y: hatch for y, hatch in enumerate(in_order) if hatch}


def test_difficulty_and_camera_figures_draw_the_tables_intervals(tables):
    rows = tables[TABLES["difficulty"]]
    page, _ = drawn("difficulty", rows)
    segments = [each for lines in marks(frames_of(page), LineCollection) for each in lines.get_segments()]
    assert sorted(tuple(segment[:, 1]) for segment in segments) == sorted(
        (float(row["ci_low_wilson"]), float(row["ci_high_wilson"])) for row in rows
    )
    rows = tables[TABLES["camera"]]
    page, _ = drawn("camera", rows)
    spans = [tuple(line.get_xdata()) for line in marks(frames_of(page), Line2D) if len(line.get_xdata()) == 2]
    assert sorted(spans) == sorted((float(row["ci_low"]), float(row["ci_high"])) for row in rows)


def test_the_human_has_a_place_in_the_heatmap_of_wrong_answers(tables):
    rows = tables[TABLES["wrong_answers"]]
    assert not any(row["displayed_in_figure"] == "True" for row in rows if row["model"] == "sim-human")
    assert "sim-human" in {text.get_text() for _, text in drawn("wrong_answers", rows)[1]}


def test_a_model_keeps_its_look_and_shares_it_with_no_companion():
    first, second = {f"m{n}" for n in range(40)}, {"m3", "m17", *(f"c{n}" for n in range(30))}
    cast = Cast.of([first, second], humans={"m0", "m1"})
    looks = [
        {run.model: run.look for run in cast.runs([{"model": model, "display_name": model} for model in group])}
        for group in (first, second)
    ]
    assert (looks[0]["m3"], looks[0]["m17"]) == (looks[1]["m3"], looks[1]["m17"])
    for group in looks:
        assert len({(look.colour, look.hatch) for look in group.values()}) == len(group)
        assert len({(look.colour, look.marker, str(look.line["linestyle"])) for look in group.values()}) == len(group)


def test_runs_with_one_display_name_are_told_apart():
    rows = [{"model": model, "display_name": "GPT"} for model in ("gpt", "GPT")]
    assert [run.label for run in Cast.of([{"gpt", "GPT"}], set()).runs(rows)] == ["GPT (GPT)", "GPT (gpt)"]


@pytest.mark.parametrize("kind", [None, "deuteranomaly", "protanomaly", "tritanomaly"])
def test_colours_stay_apart_with_colour_blindness(kind):
    with warnings.catch_warnings(action="ignore"):  # Its docstrings have invalid escapes.
        from colorspacious import cspace_convert

    colours = np.array([to_rgb(colour) for colour in (*style.PALETTE, style.HUMAN, "white")])
    if kind:
        colours = cspace_convert(colours, {"name": "sRGB1+CVD", "cvd_type": kind, "severity": 100}, "sRGB1").clip(0, 1)
    seen = cspace_convert(colours, "sRGB1", "CAM02-UCS")
    # Okabe and Ito's seven colours come within 11 of each other.
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 11


def test_a_rate_is_never_rounded_to_nothing_or_everything():
    assert [percent(rate) for rate in (0, 0.0001, 0.5, 0.9999, 1, -0.05)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
        "−5.0%",
    ]


def test_the_users_matplotlib_settings_neither_matter_nor_change():
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        with style.applied():
            assert not matplotlib.rcParams["text.usetex"]
        assert matplotlib.rcParams["font.size"] == 30
