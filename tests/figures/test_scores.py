"""The figures by task and by factor, which every benchmark gets."""

import math

import numpy as np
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
from matplotlib.colors import to_hex
from pandas import DataFrame

from spatialiq.figures.palette import HUMAN, PALETTE
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.scores import draw_scores_by_factor, draw_scores_by_task

TASKS = ["total", "costs $5 or $6", "a task with a name that is far too long for a single line of its panel"]
FACTORS = {
    "height": {"2": 2, "007": 7, "10": 10},
    "kind\tof $thing$": dict.fromkeys(["nan", "_b", "a_category_with_one_very_long_word", "two words"]),
}


STYLES = RunStyles({"person": HUMAN})


def by_task(table, styles=STYLES):
    return draw_scores_by_task(table, styles)


def by_factor(table, styles=STYLES):
    return draw_scores_by_factor(table, styles)


def score(run, index):
    value = 0.2 + index / 200
    return {"run": run, "model": run, "n": 10, "accuracy": value, "ci_low": value - 0.1, "ci_high": value + 0.1}


def make_accuracy(runs, tasks=TASKS):
    return DataFrame(
        score(run, index) | {"task": task, "task_name": task, "is_drawn": True}
        for task in tasks
        for index, run in enumerate(runs)
    )


def make_slices(runs, factors=FACTORS):
    return DataFrame(
        score(run, index + place)
        | {"task": "total", "task_name": "All blocks", "factor": factor, "factor_name": factor}
        | {"level": level, "position": position}
        for factor, levels in factors.items()
        for place, (level, position) in enumerate(levels.items())
        for index, run in enumerate(runs)
    )


def read_ticks(labels):
    return [label.get_text() for label in labels]


BOTH = pytest.mark.parametrize(("chart", "make"), [(by_task, make_accuracy), (by_factor, make_slices)])


@BOTH
@pytest.mark.parametrize(("n_runs", "size"), [(1, "page"), (3, "column"), (25, "page"), (40, "column")])
def test_names_are_literal_and_text_is_legible(chart, make, n_runs, size):
    style, width, smallest = PAGE_AND_COLUMN[size]
    figure = draw(chart, make(name_runs(n_runs)), style=style)
    assert (find_text_faults(figure, smallest), figure.get_figwidth()) == ([], pytest.approx(width))
    assert find_missing_names(figure, name_runs(n_runs)) == []
    assert "only" not in figure.caption.lower()


def test_the_human_comes_first_in_grey_and_the_others_follow_by_their_headline_score():
    table = make_accuracy(["person", "worse", "better"])
    table.loc[(table.task != "total") & (table.run == "worse"), "accuracy"] = 0.9
    ax = find_panel(draw(by_task, table), "total")
    assert read_ticks(ax.get_yticklabels()) == ["person", "better", "worse"]
    assert read_axes(ax) == ["20.0%", "21.0%", "20.5%"]
    assert to_hex(ax.patches[0].get_facecolor()) == "#4a4a4a"


def test_a_partial_run_is_marked_on_the_task_that_it_covers_too_little_of():
    table = make_accuracy(["a", "b"], ["x", "y"]).assign(is_partial=[False, True, False, False])
    figure = draw(by_task, table)
    assert read_ticks(figure.axes[0].get_yticklabels()) == ["a", "b (partial)"]
    assert [read_axes(ax) for ax in figure.axes] == [["20.0%", "†20.5%"], ["20.0%", "20.5%"]]
    assert "A † marks a partial score" in figure.caption


def test_a_partial_run_is_marked_in_the_legend_by_factor():
    table = make_slices(["a", "b"]).assign(is_partial=lambda rows: rows.run == "a")
    assert read_ticks(draw(by_factor, table).axes[-1].get_legend().get_texts()) == ["a (partial)", "b"]


def test_an_interval_is_cut_off_at_the_scale_and_a_missing_one_is_not_drawn():
    table = make_accuracy(["a", "b"], ["x"]).assign(ci_low=[-0.2, None], ci_high=[1.3, None]).convert_dtypes()
    whiskers = draw(by_task, table).axes[0].lines[-1]
    assert [tuple(point) for point in whiskers.get_xydata() if not math.isnan(point[0])] == [(0, 1), (1, 1)]


@pytest.mark.parametrize(("n_tasks", "n_chosen", "n_panels"), [(26, 26, 24), (3, 2, 2)])
def test_the_caption_counts_the_tasks_that_are_left_out(n_tasks, n_chosen, n_panels):
    table = make_accuracy(["a"], [f"t{index}" for index in range(n_tasks)])
    figure = draw(by_task, table.assign(is_drawn=table.index < n_chosen))
    assert len(figure.axes) == n_panels
    assert f"Only {n_panels} of the {n_tasks} tasks are drawn." in figure.caption


@pytest.mark.parametrize(
    ("chart", "make", "parts"),
    [(by_task, make_accuracy, ["x"]), (by_factor, make_slices, {"f": {"1": 1}})],
)
def test_the_caption_counts_the_lowest_runs_that_are_left_out(chart, make, parts):
    runs = [f"m{index}" for index in range(62)]
    figure = draw(chart, make(runs, parts))
    assert find_missing_names(figure, runs) == ["m0", "m1"]
    assert "The 2 runs that scored lowest are left out." in figure.caption


def test_the_caption_counts_the_rarest_levels_that_are_left_out():
    table = make_slices(["a"], {"size": {str(level): level for level in range(18)}})
    figure = draw(by_factor, table.assign(n=[1, 9, 1, *range(10, 25)]))
    assert read_ticks(figure.axes[0].get_xticklabels()) == ["1", *map(str, range(3, 18))]
    assert "size shows only the 16 commonest of its 18 levels." in figure.caption


def test_the_caption_counts_the_factors_that_are_left_out():
    figure = draw(by_factor, make_slices(["a"], {f"f{index}": {"1": 1} for index in range(13)}))
    assert [ax.get_xlabel() for ax in figure.axes] == [f"f{index}" for index in range(12)]
    assert "Only the first 12 of the 13 factors are drawn." in figure.caption


def test_a_line_joins_ordered_levels_with_a_gap_where_a_run_has_no_score_and_categories_are_not_joined():
    table = make_slices(["a", "b"])
    ordered, categories = draw(by_factor, table[(table.run != "a") | (table.level != "007")]).axes
    assert read_ticks(ordered.get_xticklabels()) == ["2", "007", "10"]
    np.testing.assert_allclose(
        [line.get_ydata() for line in ordered.lines], [[0.2, math.nan, 0.21], [0.205, 0.21, 0.215]]
    )
    np.testing.assert_allclose(
        [ends[:, 1] for ends in ordered.collections[0].get_segments()], [[0.1, 0.3], [0.11, 0.31]]
    )
    assert [ax.lines[0].get_linestyle() for ax in (ordered, categories)] == ["-", "None"]


def test_runs_of_different_modalities_never_share_a_panel():
    table = make_slices(["a", "b", "c"], {"f": {"1": 1}})
    figure = draw(by_factor, table.assign(modality=["text", "mcq", "text"]))
    assert [[line.get_label() for line in ax.lines] for ax in figure.axes] == [["a", "c"], ["b"]]


def test_slices_of_further_tasks_are_left_out_and_the_caption_says_so():
    table = make_slices(["a"], {"f": {"1": 1, "2": 2}}).assign(task=["total", "other"])
    figure = draw(by_factor, table)
    assert read_ticks(figure.axes[0].get_xticklabels()) == ["1"]
    assert "Only All blocks is drawn." in figure.caption


def test_given_styles_keep_a_runs_colour_when_other_runs_are_absent():
    styles = RunStyles({"a": 0, "b": 1})
    [bar] = draw(by_task, make_accuracy(["b"], ["x"]), styles).axes[0].patches
    line = draw(by_factor, make_slices(["b"]), styles).axes[0].lines[0]
    assert to_hex(bar.get_facecolor()) == line.get_color() == PALETTE[1]


def test_a_run_that_lacks_a_task_is_not_evaluated():
    assert "not evaluated" in read(draw(by_task, make_accuracy(["a", "b"]).iloc[:-1]))
