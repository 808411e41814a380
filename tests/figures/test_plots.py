"""The public functions of `spatialiq.plots`, and the commands' `--style`."""

import io
import json
from pathlib import Path

import matplotlib.style
import pytest
from figures.inspection import find_panel, find_text_faults, lay_out, read, read_axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image

import spatialiq
from spatialiq import SpatialIQError, plots
from spatialiq.figures.palette import PALETTE

from support import HOSTILE, cli, ingest, write_run

DRAWINGS = {
    "scores": (lambda w, **given: plots.scores(w, task=["main", "task1"], **given), "Object Counting"),
    "slices": (lambda w, **given: plots.slices(w, "sim-vlm-1", "sim-human", **given), "Fill ratio"),
    "trend": (lambda w, **given: plots.trend(w, **given), None),
    "matrix": (lambda w, **given: plots.matrix(w, baseline="sim-vlm-1", **given), None),
    "diagnose": (lambda w, **given: plots.diagnose(w, "sim-vlm-1", **given), "Wrong answers"),
    "paper": (lambda w, **given: plots.paper(w, 24, **given), None),
}


@pytest.fixture(scope="module")
def simulated(study_warehouse):
    return spatialiq.connect(study_warehouse)


@pytest.fixture(scope="module")
def trained(training_warehouse):
    return spatialiq.connect(training_warehouse)


def bar_colours(ax):
    names = [label.get_text() for label in ax.get_yticklabels()]
    return dict(zip(names, [to_hex(bar.get_facecolor()) for bar in ax.patches], strict=True))


def line_colours(ax):
    return {line.get_label(): to_hex(line.get_color()) for line in ax.lines if not line.get_label().startswith("_")}


@pytest.mark.parametrize(
    ("name", "style"),
    list(
        zip(
            DRAWINGS,
            ["default", "ggplot", "seaborn-v0_8-talk", "bmh", "dark_background", "fivethirtyeight"],
            strict=True,
        )
    ),
)
def test_a_figure_has_the_users_width_and_fonts_and_stays_legible(simulated, name, style):
    with matplotlib.style.context([style, {"font.family": "serif", "figure.constrained_layout.use": True}]):
        before = dict(matplotlib.rcParams.find_all("^(?!backend$)"))
        figure = lay_out(DRAWINGS[name][0](simulated))
        assert dict(matplotlib.rcParams.find_all("^(?!backend$)")) == before
        assert find_text_faults(figure) == []
    assert isinstance(figure, Figure)
    assert figure.get_figwidth() == pytest.approx(before["figure.figsize"][0])
    assert {text.get_fontfamily()[0] for ax in figure.axes for text in ax.get_xticklabels()} == {"serif"}
    assert figure.texts[0].get_text() == "Simulated data"
    assert figure.caption


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_panel_goes_on_the_users_axes_and_leaves_their_others_alone(simulated, name):
    figure, (plot, panel) = Figure(figsize=(10, 4), layout="constrained"), DRAWINGS[name]
    theirs, ax = figure.subplots(1, 2)
    assert plot(simulated, ax=ax, panel=panel) is ax
    assert (ax.has_data(), theirs.has_data(), figure.axes) == (True, False, [theirs, ax])
    assert "Simulated data" in read_axes(ax)


def test_a_notebook_can_show_a_figure_or_one_of_its_panels(simulated):
    figure = plots.scores(simulated, panel="top layer", width=4)
    assert [ax.get_title() for ax in figure.axes] == ["Top Layer"]
    with Image.open(io.BytesIO(figure._repr_png_())) as image:
        assert image.width == 520


def test_a_panel_alone_is_as_tall_as_its_runs_need(trained):
    with matplotlib.style.context(["spatialiq.report", "spatialiq.column"]):
        figure = lay_out(plots.scores(trained, benchmark="towers", task="total", panel="All blocks"))
        assert (len(figure.axes[0].patches) > 20, find_text_faults(figure, smallest=7)) == (True, [])


def test_panels_that_share_an_axis_keep_each_others_names_and_limits(load):
    load(a_text={"main": "1110", "task1": "0000"}, b_text={"main": "1000", "task1": "1100"})
    connected, (left, middle, right) = spatialiq.connect(), Figure().subplots(1, 3, sharey=True)
    plots.scores(connected, task="main", ax=left)
    plots.scores(connected, task="task1", ax=middle)
    with pytest.raises(SpatialIQError, match="without sharey"):
        plots.scores(connected, "b", task="main", ax=right)
    assert [label.get_text() for label in left.get_yticklabels()] == ["a", "b"]
    assert [[bar.get_width() for bar in ax.patches] for ax in (left, middle, right)] == [[0.75, 0.25], [0, 0.5], []]


def test_a_second_trend_on_a_shared_axis_does_not_cut_off_the_first(trained):
    left, right = Figure().subplots(1, 2, sharey=True)
    left.plot([0, 1], [0.2, 1.5])
    plots.trend(trained, "sft", benchmark="towers", recipes=True, ax=right)
    assert left.get_ylim()[0] == 0 < 1.5 < left.get_ylim()[1]


def test_a_recipe_goes_by_the_display_name_of_all_its_runs(warehouse):
    models = ["base", *(f"rl-seed{seed}-step{step}" for seed in (1, 2) for step in (10, 20))]
    for model in models:
        write_run(f"in/eval_raw_{model}_text.csv", main="1000" if model == "base" else "1110")
    Path("in/runs.toml").write_text('["."]\ndisplay_name = "Ours"')
    ingest(warehouse, "in")
    connected = spatialiq.connect()
    assert list(line_colours(plots.trend(connected, "rl", recipes=True).axes[0])) == ["Ours"]
    assert {"Ours (rl)", "Points above Ours (base)"} <= set(read(plots.matrix(connected, "rl", baseline="base")))


def test_the_bars_of_recipes_are_the_leaderboards(trained):
    board = trained.leaderboard(benchmark="towers", recipes=True)
    [ax] = plots.scores(trained, benchmark="towers", recipes=True, task="total").axes
    assert [label.get_text() for label in ax.get_yticklabels()] == list(board.model)
    assert [bar.get_width() for bar in ax.patches] == list(board.accuracy)
    assert list(ax.lines[-1].get_xdata()[::3]) == list(board.ci_low)


def test_a_recipe_has_one_colour_as_a_bar_and_as_a_line_on_any_benchmark(trained):
    bars = bar_colours(plots.scores(trained, "sft", "grpo", benchmark="towers", task="total").axes[0])
    assert line_colours(plots.trend(trained, benchmark="mazes", recipes=True).axes[0]) == bars
    assert len(set(bars.values())) == 2


def test_a_run_keeps_its_colour_and_name_in_every_figure_when_others_come_and_go(warehouse):
    def load(model, **flags):
        ingest(warehouse, write_run(f"eval_raw_{model}_text.csv", main="1100", total_blocks="5599"), flags=flags)

    load("m")
    load("z", display_name="The Z")
    connected = spatialiq.connect()
    colour = bar_colours(plots.scores(connected, task="main").axes[0])["The Z"]
    load("a")
    connected.remove("m")
    assert bar_colours(plots.scores(connected, task="main").axes[0])["The Z"] == colour == PALETTE[1]
    assert line_colours(plots.slices(connected, "z").axes[0]) == {"The Z": colour}
    assert bar_colours(find_panel(plots.paper(connected, 4, "z"), "Object Counting")) == {"The Z": colour}
    assert "The Z" in read(plots.matrix(connected))
    cli("report", "--stage", "analysis")
    assert json.loads(Path("analyses_results/provenance.json").read_text())["colours"] == {"a": 2, "z": 1}


def test_a_report_of_a_folder_keeps_the_colours_of_the_report_before():
    for model in "za":
        write_run(f"in/eval_raw_{model}_text.csv", main="10")
        cli("report", "--input-dir", "in", "--stage", "analysis")
    assert json.loads(Path("analyses_results/provenance.json").read_text())["colours"] == {"a": 1, "z": 0}


def test_colours_come_from_the_argument_and_then_from_the_styles_own_cycle(simulated):
    with matplotlib.rc_context({"axes.prop_cycle": matplotlib.cycler(color=["#010203"])}):
        [ax] = plots.scores(simulated, "sim-vlm-1", "sim-vlm-2", task="main", colors={"sim-vlm-2": "red"}).axes
    assert bar_colours(ax) == {"sim-vlm-1": "#010203", "sim-vlm-2": "#ff0000"}


def test_a_name_stays_text_on_axes_that_were_made_for_mathematics(warehouse):
    ingest(warehouse, write_run("h.csv", main="10"), flags={"model": HOSTILE, "modality": "text"})
    with matplotlib.rc_context({"text.usetex": True}):
        ax = plots.scores(spatialiq.connect(), task="main", ax=Figure().add_subplot())
    assert [(label.get_usetex(), label.get_parse_math()) for label in ax.get_yticklabels()] == [(False, False)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: plots.scores(w, ax=Figure().add_subplot()), 'panels. Give panel= as one of "Object Counting", '),
        (lambda w: plots.scores(w, panel="Top Layr"), "Did you mean Top Layer"),
        (lambda w: plots.scores(w, ax=Figure().subplots(2)), "ax must be one Axes"),
        (lambda w: plots.scores(w, ax=Figure().add_subplot(), width=3), "does not go with width"),
        (lambda w: plots.scores(w, width=600), "width is in inches"),
        (lambda w: plots.scores(w, colors={"sim-vlm-9": "red"}), "no model or recipe. Did you mean sim-vlm"),
        (lambda w: plots.scores(w, colors={"sim-vlm-1": "rde"}), "knows no colour"),
        (lambda w: plots.scores(w.runs()), "warehouse must be one Warehouse"),
        (lambda w: plots.slices(w, factor="layers"), "Did you mean num_layers"),
        (lambda w: plots.paper(w, 3), "Those with data are 4, 5, 6, 7, 13"),
        (lambda w: plots.view(w, "analysis.accuracy"), "has no figure. These do: "),
        (lambda w: plots.view(w, "spatialtree.transfer"), "has no rows"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(simulated, call, message):
    with pytest.raises(SpatialIQError, match=message):
        call(simulated)


def test_a_commands_figure_takes_a_style(study_warehouse):
    cli("trend", "--plot", "t.png", "--style", "spatialiq.column", "--bare", "--warehouse", study_warehouse)
    with Image.open("t.png") as image:
        assert (image.width, image.height < 900) == (975, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trend", "--style", "ggplot"], "they need --plot"),
        (["trend", "--plot", "t.png", "--style", "ggplt"], "Did you mean ggplot"),
        (["report", "--style", "missing.mplstyle"], "no .mplstyle file that can be read"),
        (["report", "--stage", "analysis", "--bare"], "draws no figures"),
    ],
)
def test_a_style_that_cannot_be_used_is_refused_before_any_work(arguments, message):
    assert message in cli(*arguments, code=2).stderr
