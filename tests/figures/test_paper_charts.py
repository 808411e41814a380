"""What a reader needs of the paper's figures, checked on their text and marks."""

import itertools
import math
import tomllib

import numpy as np
import pandas as pd
import pytest
from figures.inspection import (
    PAGE_AND_COLUMN,
    draw,
    find_missing_names,
    find_panel,
    find_text_faults,
    name_runs,
    read,
    read_axes,
)
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex

from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.figures.palette import HUMAN, PALETTE
from spatialiq.figures.paper import CHARTS
from spatialiq.figures.paper.correlations import BUNDLE_SIZES
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import read_table

from support import ROOT, paper_tables

OUTPUTS = tomllib.loads((ROOT / "spatialiq/report/paper/outputs.toml").read_text(encoding="utf-8"))["output"]
# Each kind of chart is tested on the first table that it draws.
TABLES = {output["chart"]: output["table"] for output in reversed(OUTPUTS) if "chart" in output}
STYLES = RunStyles({"human": HUMAN, "sim-human": HUMAN})


@pytest.fixture(scope="module")
def tables(study_warehouse):
    files = paper_tables(study_warehouse)
    return {chart: read_table(files[table].encode()) for chart, table in TABLES.items()}


def draw_chart(chart, table, style=()):
    return draw(CHARTS[chart], table, builtin_benchmark("spatial_iq"), STYLES, style=style)


def with_runs(table, names):
    """Repeat the table's runs under other names."""
    models = itertools.cycle(sorted(set(table.model) - {"aggregate"}, reverse=True))
    renamed = [table[table.model == next(models)].assign(model=name, display_name=name) for name in names]
    return pd.concat([table[table.model == "aggregate"], *renamed], ignore_index=True)


def list_segments(figure):
    lines = [each for ax in figure.axes for each in ax.collections if isinstance(each, LineCollection)]
    return [segment for each in lines for segment in each.get_segments()]


def test_the_manifest_names_exactly_the_charts_that_exist():
    assert TABLES.keys() == CHARTS.keys()


@pytest.mark.parametrize(("n_runs", "size"), [(1, "page"), (3, "column"), (40, "column")])
@pytest.mark.parametrize("chart", sorted(CHARTS.keys() - {"slices"}))
def test_names_are_literal_and_text_is_legible(tables, chart, n_runs, size):
    style, width, smallest = PAGE_AND_COLUMN[size]
    figure = draw_chart(chart, with_runs(tables[chart], name_runs(n_runs)), style)
    assert (find_text_faults(figure, smallest), figure.get_figwidth()) == ([], pytest.approx(width))
    assert find_missing_names(figure, name_runs(n_runs)) == []


@pytest.mark.parametrize("size", PAGE_AND_COLUMN)
def test_pooled_slices_are_legible_and_their_lines_are_the_tables(tables, size):
    table, (style, width, smallest) = tables["slices"], PAGE_AND_COLUMN[size]
    figure = draw_chart("slices", table, style)
    assert (find_text_faults(figure, smallest), figure.get_figwidth()) == ([], pytest.approx(width))
    lines = {line.get_label(): line for line in find_panel(figure, "Object Counting, by kind of object").lines}
    cubes = table[table.slice_value.str.startswith("cube|") & (table.source_task == "main")]
    np.testing.assert_array_equal(lines["Cube"].get_ydata(), cubes.accuracy)


def test_bars_and_intervals_are_the_tables_and_zero_is_not_absence(load):
    warehouse = load(human_frq={"main": "1110", "task2": "0000"}, b_text={"main": "1000"})
    table = read_table(paper_tables(warehouse)["table_06_text_task_accuracy"].encode())
    figure = draw_chart("task_accuracy", table)
    assert read_axes(find_panel(figure, "Top Layer")) == ["0.0%", "not evaluated"]
    counting = find_panel(figure, "Object Counting")
    assert read_axes(counting) == ["75.0%", "25.0%"]
    bars = [(bar.get_x(), bar.get_width(), to_hex(bar.get_facecolor())) for bar in counting.patches]
    assert bars == [(0, 0.75, "#4a4a4a"), (0, 0.25, PALETTE[0])]
    bounds = table[table.source_task == "main"][["ci_low_wilson", "ci_high_wilson"]]
    assert [x for x in counting.lines[-1].get_xdata() if not math.isnan(x)] == list(bounds.to_numpy().ravel())


def test_each_bar_has_its_runs_colour_and_hatch(tables):
    table = with_runs(tables["objects"], [f"model-{index}" for index in range(40)])
    ax = draw_chart("objects", table).axes[0]
    by_model = {run.model: run.style for run in STYLES.list_runs(table)}
    styles = [by_model[label.get_text()] for label in ax.get_yticklabels()]
    bars = {round(bar.get_center()[1]): (to_hex(bar.get_facecolor()), bar.get_hatch() or "") for bar in ax.patches}
    assert bars == {y: (style.colour, style.hatch) for y, style in enumerate(styles)}
    assert len(set(bars.values())) == 40


def test_the_difficulty_figure_draws_the_tables_intervals(tables):
    table = tables["difficulty"]
    drawn = [tuple(segment[:, 1]) for segment in list_segments(draw_chart("difficulty", table))]
    assert sorted(drawn) == sorted(zip(table.ci_low_wilson, table.ci_high_wilson, strict=True))


def test_the_camera_figure_draws_the_tables_intervals_and_fills_the_significant_dots(tables):
    table = tables["camera"].assign(p_value=lambda rows: np.resize([0.049, 0.05, math.nan], len(rows)))
    figure = draw_chart("camera", table)
    drawn = [tuple(segment[:, 0]) for segment in list_segments(figure)]
    assert sorted(drawn) == sorted(zip(table.ci_low, table.ci_high, strict=True))
    filled = [
        x
        for ax in figure.axes
        for dots in ax.collections
        if isinstance(dots, PathCollection)
        for (x, _), face in zip(dots.get_offsets(), dots.get_facecolors(), strict=True)
        if to_hex(face) != "#ffffff"
    ]
    assert sorted(filled) == sorted(table.delta_high_minus_low[table.p_value == 0.049])


def test_a_square_has_visible_down_its_side_and_hidden_along_its_foot(tables):
    table = with_runs(tables["summation"], ["run"])
    table = table.assign(main_accuracy=0.5 * table.visible_correct + 0.25 * table.hidden_correct, n=1200)
    ax = draw_chart("summation", table).axes[0]
    assert read_axes(ax)[:4] == [f"{rate}%\nn = 1,200" for rate in (75.0, 50.0, 25.0, 0.0)]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Visible\nright", "Visible\nwrong"]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["Hidden\nright", "Hidden\nwrong"]


@pytest.mark.parametrize(
    ("chart", "columns", "words"),
    [
        ("composition", ["prediction_correlation_r", "both_wrong_exact_match_rate"], "undefined"),
        ("camera", ["delta_high_minus_low", "ci_low", "ci_high", "p_value"], "undefined"),
        ("rotation", ["pearson_r", "p_value"], "n/a"),
        ("bundles", ["pearson_r_with_object_count", "p_value"], "n/a"),
        ("summation", ["main_accuracy", "overall_main_accuracy"], "no scenes"),
        ("slices", ["accuracy"], "–"),
    ],
)
def test_a_missing_number_is_written_as_missing(tables, chart, columns, words):
    table = tables[chart] if chart == "slices" else with_runs(tables[chart], ["run"])
    texts = read(draw_chart(chart, table.assign(**dict.fromkeys(columns, math.nan))))
    assert words in texts
    assert [text for text in texts if "nan" in text] == []


def test_the_human_has_a_place_in_the_heatmap_of_wrong_answers(tables):
    table = tables["wrong_answers"]
    assert not table.displayed_in_figure[table.model == "sim-human"].any()
    assert "sim-human" in read(draw_chart("wrong_answers", table))


def test_with_no_favoured_wrong_answer_each_tasks_commonest_is_shown_uncoloured(tables):
    table = tables["wrong_answers"].assign(displayed_in_figure=False)
    figure = draw_chart("wrong_answers", table)
    ax = figure.axes[0]
    assert "No wrong answer is picked more often than chance" in figure.texts[-1].get_text()
    assert len(ax.get_yticklabels()) == table.source_task.nunique()
    assert ax.collections[0].get_array().mask.all()


def test_the_sizes_of_the_bundles_are_those_that_a_complete_run_has(tables):
    assert tables["bundles"].groupby("bundle").n_tasks.max().to_dict() == BUNDLE_SIZES


@pytest.mark.parametrize(("n_missing", "is_marked"), [(0, False), (1, True)])
def test_a_bundle_that_lacks_a_task_has_a_dagger(tables, n_missing, is_marked):
    table = tables["bundles"]
    figure = draw_chart("bundles", table.assign(n_tasks=table.bundle.map(BUNDLE_SIZES) - n_missing))
    assert ("†" in figure.caption, "†" in read_axes(figure.axes[1])[0]) == (is_marked, is_marked)
