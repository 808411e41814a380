"""The layout of a hierarchy, and the figure of a diagnosis."""

import itertools
import random

import pytest
from figures.inspection import (
    COLUMN,
    ODD_NAMES,
    draw,
    find_missing_names,
    find_text_faults,
    list_texts,
    read,
    read_axes,
)
from matplotlib.patches import PathPatch, Rectangle
from pandas import DataFrame

from spatialiq.api import Warehouse
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.benchmarks.definition import builtin_benchmark, parse_definition
from spatialiq.figures.diagnosis import draw_diagnosis
from spatialiq.figures.task_graph import lay_out_tasks
from spatialiq.phrases import percent

COLUMNS = ["section", "task", "measure", "subject", "count", "n", "value", "ci_low", "ci_high", "baseline", "human"]
FORWARD, BACKWARD = "dependent_given_prerequisite", "prerequisite_given_dependent"


def make_tangle(n_tasks):
    chance = random.Random(n_tasks)
    return {f"t{i}": [f"t{j}" for j in chance.sample(range(i), min(i, chance.randrange(3)))] for i in range(n_tasks)}


GRAPHS = {
    "skipping": {"a": [], "b": ["a"], "c": ["b"], "d": ["a", "b", "c"], "alone": []},
    "star": {task: [] for task in "abcdef"} | {"all": list("abcdef")},
    "crowded": {task: [] for task in "abcd"} | {task: list("abcd") for task in "wxyz"},
    "tangle": make_tangle(100),
}


def define(needs, top=""):
    tasks = "".join(f"[tasks.{task}]\nneeds = {prerequisites}\n" for task, prerequisites in needs.items())
    return parse_definition(f'name = "made_up"\n{top}\n{tasks}', "a test")


def make_table(rows):
    return DataFrame(rows, columns=COLUMNS).convert_dtypes()


def score(task, value=0.5, **others):
    return {"section": "accuracy", "measure": "accuracy", "task": task, "value": value} | others


def make_diagnosis(benchmark):
    """Every rate is different, so that a test can tell which is written where."""
    rates = (index / 1000 for index in itertools.count(1))
    rows = [score(task, ci_low=0.455, ci_high=0.555, baseline=0.25, human=1.0) for task in benchmark.tasks]
    rows += [
        {"section": "hierarchy", "measure": measure, "task": edge.dependent, "value": next(rates)}
        | {"subject": "&".join(edge.prerequisites)}
        for edge in benchmark.edges
        for measure in (FORWARD, BACKWARD)
    ]
    n_cases = len(benchmark.breakdown_cases)
    rows += [
        {"section": "totals", "measure": "wrong_total", "task": benchmark.traced_task, "subject": case}
        | {"count": 2, "n": 2 * n_cases, "value": 1 / n_cases}
        for case in benchmark.breakdown_cases
    ]
    return make_table(rows)


@pytest.fixture(scope="module", params=GRAPHS)
def drawn(request):
    benchmark = define(GRAPHS[request.param])
    table = make_diagnosis(benchmark)
    return benchmark, table, draw(draw_diagnosis, table, benchmark)


@pytest.fixture(scope="module")
def diagnosis(study_warehouse):
    return Warehouse(study_warehouse).diagnose("sim-vlm-1:text")


def test_text_is_legible_and_every_task_is_named(drawn):
    benchmark, _, figure = drawn
    assert find_text_faults(figure) == []
    assert find_missing_names(figure, benchmark.tasks) == []


def test_no_arrow_passes_through_a_box_or_a_label(drawn):
    *_, figure = drawn
    ax = figure.axes[0]
    things = [*(patch for patch in ax.patches if isinstance(patch, Rectangle)), *ax.texts]
    boxes = [thing.get_window_extent().padded(-0.5) for thing in things]
    arrows = [patch.get_path().transformed(ax.transData) for patch in ax.patches if isinstance(patch, PathPatch)]
    lines = [type(arrow)(points) for arrow in arrows for points in arrow.to_polygons(closed_only=False)]
    assert len(lines) == len(lay_out_tasks(drawn[0]).way_points)
    assert not any(line.intersects_bbox(box, filled=False) for line in lines for box in boxes)


def test_both_rates_of_every_arrow_are_written_beside_it_or_below(drawn):
    _, table, figure = drawn
    words = " ".join(" ".join(read(figure)).split())
    rows = table[(table.section == "hierarchy") & ~table.subject.str.contains("&")]
    wanted = [f"{'↓' if row.measure == FORWARD else '↑'}{percent(row.value)}" for row in rows.itertuples()]
    assert [rate for rate in wanted if rate not in words] == []


@pytest.mark.parametrize("name", GRAPHS)
def test_an_arrow_has_a_place_in_each_layer_between_its_tasks(name):
    graph = lay_out_tasks(define(GRAPHS[name]))
    assert graph.way_points.keys() == {(need, task) for task, needs in GRAPHS[name].items() for need in needs}
    layers = {link: [graph.places[task].layer for task in link] for link in graph.way_points}
    assert all(first < last for first, last in layers.values())
    assert {link: [place.layer for place in way] for link, way in graph.way_points.items()} == {
        link: list(range(first + 1, last)) for link, (first, last) in layers.items()
    }


@pytest.mark.parametrize("name", GRAPHS)
def test_boxes_stay_inside_the_lanes_and_clear_of_each_other(name):
    graph = lay_out_tasks(define(GRAPHS[name]))
    places = sorted(graph.places.values())
    assert all(-1e-9 < place.lane < graph.n_lanes - 1 + 1e-9 for place in places)
    assert all(b.lane - a.lane > 1 - 1e-9 for a, b in itertools.pairwise(places) if a.layer == b.layer)


@pytest.mark.parametrize(
    "benchmark",
    [
        builtin_benchmark("spatial_iq"),
        define({"a": [], "b": [], "c": [], "x": ["b", "a"], "y": ["c"], "z": ["b", "c"]}),
    ],
    ids=["spatial_iq", "declared in a crossing order"],
)
def test_a_simple_hierarchy_has_no_crossing(benchmark):
    graph = lay_out_tasks(benchmark)
    arrows = [(graph.places[start], graph.places[end]) for start, end in graph.way_points]
    pairs = [(a, b) for a, b in itertools.combinations(arrows, 2) if a[0].layer == b[0].layer]
    assert min((a[0].lane - b[0].lane) * (a[1].lane - b[1].lane) for a, b in pairs) >= 0


def test_a_task_outside_the_graph_is_set_apart_and_one_without_a_score_is_not_evaluated():
    figure = draw(
        draw_diagnosis, make_table([score("b"), score("new")]), define({"a": [], "b": ["a"]}, 'headline = "b"')
    )
    assert [read_axes(ax) for ax in figure.axes] == [
        ["a", "not evaluated", "b", "50.0%"],
        ["new", "50.0%"],
    ]
    assert figure.texts[-1].get_text() == "Outside the hierarchy"


def test_a_benchmark_without_a_hierarchy_gets_its_boxes():
    names = [*ODD_NAMES, "a name of many words " * 8]
    figure = draw(draw_diagnosis, make_table([score(name) for name in names]), Benchmark.with_defaults("plain"))
    assert find_text_faults(figure) == []
    assert find_missing_names(figure, names) == []
    assert figure.caption == "A box gives a task's accuracy and 95% interval."


def test_a_score_is_red_unless_it_is_clearly_above_its_baseline():
    rows = [score("a", 0.4, ci_low=0.3, ci_high=0.5), score("b", 0.6, ci_low=0.31, ci_high=0.7), score("c", 0.2)]
    figure = draw(draw_diagnosis, make_table(rows).assign(baseline=0.3), Benchmark.with_defaults("plain"))
    red = [text.get_text() for text in list_texts(figure) if text.get_color() == "#a33300"]
    assert red == ["Simulated data", "40.0%▾", "20.0%▾"]


def test_a_runs_diagnosis_is_drawn_with_its_breakdown_first_failures_and_errors(diagnosis):
    benchmark = builtin_benchmark("spatial_iq")
    figure = draw(draw_diagnosis, diagnosis, benchmark, style=COLUMN)
    assert (find_text_faults(figure, 7), figure.get_figwidth()) == ([], pytest.approx(3.25))
    wrong = diagnosis[diagnosis.measure == "wrong_total"].set_index("subject")
    shares = [wrong.value[case] for case in benchmark.breakdown_cases if wrong["count"].get(case)]
    assert [bar.get_width() for bar in figure.axes[-2].patches] == pytest.approx(shares)
    words = " ".join(" ".join(read(figure)).split())
    assert f"{wrong.n.iloc[0]} wrong answers to Object Counting, by which prerequisite is wrong" in words
    assert f"Both: {wrong['count']['both']} (" in words
    assert "Hidden Object Count is wrong in" in words
    [error] = diagnosis.value[(diagnosis.task == "main") & (diagnosis.measure == "mean_absolute_error")]
    assert f"Answers to Object Counting are off by {error:.3f} objects on average" in words


def test_the_order_of_the_rows_does_not_matter(diagnosis):
    benchmark = builtin_benchmark("spatial_iq")
    shuffled = diagnosis.sample(frac=1, random_state=0)
    assert read(draw(draw_diagnosis, shuffled, benchmark)) == read(draw(draw_diagnosis, diagnosis, benchmark))
