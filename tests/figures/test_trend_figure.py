"""The figure of accuracy by training step."""

import pytest
from figures.inspection import COLUMN, draw, find_missing_names, find_text_faults, name_runs, read_axes
from pandas import DataFrame, concat

from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.training import draw_trend

STEPS = DataFrame(
    {
        "line": "tuned",
        "step": [0, 500, 1000, 1500],
        "accuracy": [0.2, 0.4, 0.5, 1.0],
        "ci_low": [0.1, 0.3, 0.4, None],
        "ci_high": [0.3, 0.5, 0.6, None],
        "baseline": 0.11,
        "difference": [None, 0.2, 0.1, 0.5],
        "p_holm": [None, 0.049, 0.05, 0.001],
        "step_unit": "step",
        "n_seeds": 1,
        "is_best": [False, False, True, False],
        "is_partial": [False, False, False, True],
    }
).convert_dtypes()


def by_step(table):
    return draw_trend(table.assign(display_name=table.line, recipe=table.line), RunStyles())


def test_the_line_its_intervals_and_its_baseline_are_the_tables():
    [ax] = draw(by_step, STEPS).axes
    accuracy, baseline = ax.lines
    assert accuracy.get_xydata().tolist() == [[0, 0.2], [500, 0.4], [1000, 0.5], [1500, 1.0]]
    assert set(baseline.get_ydata()) == {0.11}
    intervals = [ends.tolist() for ends in ax.collections[0].get_segments() if len(ends)]
    assert intervals == [[[0, 0.1], [0, 0.3]], [[500, 0.3], [500, 0.5]], [[1000, 0.4], [1000, 0.6]]]


@pytest.mark.parametrize(("n_series", "labels"), [(1, ["+20.0", "+50.0\npartial"]), (2, ["partial", "partial"])])
def test_partial_steps_are_marked_and_so_are_a_lone_series_significant_changes(n_series, labels):
    figure = draw(by_step, concat(STEPS.assign(line=name) for name in name_runs(n_series)))
    assert read_axes(figure.axes[0]) == labels
    assert ("significant" in figure.caption) == (n_series == 1)


@pytest.mark.parametrize(("n_series", "n_steps"), [(1, 1), (1, 4), (3, 3), (40, 3)])
def test_names_are_literal_and_text_is_legible(n_series, n_steps):
    figure = draw(by_step, concat(STEPS[:n_steps].assign(line=name) for name in name_runs(n_series)), style=COLUMN)
    assert (find_text_faults(figure, 7), figure.get_figwidth()) == ([], pytest.approx(3.25))
    assert find_missing_names(figure, name_runs(n_series)) == []


def test_a_family_that_scores_nothing_and_has_no_baseline_gets_the_whole_scale():
    figure = draw(by_step, STEPS.assign(accuracy=0, ci_low=None, ci_high=None, baseline=None))
    assert figure.axes[0].get_ylim() == (0, 1)
    assert "baseline" not in figure.caption


def test_a_recipe_has_a_band_and_a_step_that_lacks_seeds_says_so():
    [ax] = draw(by_step, STEPS[:3].assign(n_seeds=[3, 3, 2], p_holm=1)).axes
    band, ring = ax.collections
    corners = {tuple(corner) for corner in band.get_paths()[0].vertices.tolist()}
    assert corners == {(0, 0.1), (0, 0.3), (500, 0.3), (500, 0.5), (1000, 0.4), (1000, 0.6)}
    assert (ring.get_offsets().tolist(), read_axes(ax)) == ([[1000, 0.5]], ["2 seeds"])
