"""Each run's colour, hatch, marker and label."""

import itertools
import math
import random
import subprocess
import sys
import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from pandas import DataFrame

from spatialiq.figures.palette import HUMAN, PALETTE
from spatialiq.figures.run_styles import RunStyles
from spatialiq.report.colours import assign_colours


def make_run(run_id, model, role="model", recipe=None, step=None):
    base_model = model.removesuffix("3CQ")
    return SimpleNamespace(
        run_id=run_id, model=model, base_model=base_model, recipe=recipe or base_model, role=role, step=step
    )


def list_runs(models, styles=None, scores=None):
    return (styles or RunStyles()).list_runs(DataFrame({"model": models, "display_name": models}), scores)


def test_no_two_runs_of_a_figure_look_alike_as_bars_or_as_lines():
    styles = [run.style for run in list_runs([f"m{n}" for n in range(40)], RunStyles({"m0": HUMAN, "m1": HUMAN}))]
    assert len({(style.colour, style.hatch) for style in styles}) == 40
    assert len({str(style.line) for style in styles}) == 40


def test_runs_with_one_display_name_are_told_apart():
    table = DataFrame({"model": ["gpt", "GPT"], "display_name": "GPT"})
    assert [run.label for run in RunStyles().list_runs(table)] == ["GPT (GPT)", "GPT (gpt)"]


def test_runs_are_listed_humans_first_then_by_score_then_by_name():
    models = ["person", "best", "zero", "step500", "step1000"]
    runs = list_runs(models[::-1], RunStyles({"person": HUMAN}), {"best": 0.9, "zero": 0, "step1000": math.nan})
    assert [run.model for run in runs] == models


@pytest.mark.parametrize("seed", range(5))
def test_no_later_run_changes_an_earlier_ones_colour(seed):
    chance, history = random.Random(seed), []
    for run_id in range(60):
        recipe, step = f"r{chance.randrange(20)}", chance.choice([None, 1, 2])
        model = f"{recipe}-step{step}" if step else recipe + chance.choice(["", "3CQ"])
        before = assign_colours(history)
        history.append(make_run(run_id, model, chance.choice(["model", "checkpoint", "human"]), recipe, step))
        assert before.items() <= assign_colours(history).items()


def test_twelve_models_differ_in_colour_and_so_do_twelve_of_one_role_among_others():
    history = [make_run(n, f"m{n}", ["model", "checkpoint"][n % 2]) for n in range(24)]
    colours = assign_colours(history)
    assert [len({colours[run.model] for run in runs}) for runs in (history[:12], history[::2], history[1::2])] == [
        12
    ] * 3


def test_seeds_and_numbers_of_choices_share_a_colour_and_checkpoints_do_not():
    names = {"a": "a", "a3CQ": "a", "r-seed1": "r", "r-seed2": "r"}
    history = [make_run(n, model, recipe=recipe) for n, (model, recipe) in enumerate(names.items())]
    colours = assign_colours([*history, *(make_run(4 + n, f"r-step{n}", recipe="r", step=n) for n in range(2))])
    assert colours["a"] == colours["a3CQ"] != colours["r"] == colours["r-seed1"] == colours["r-seed2"]
    assert colours["r-step0"] != colours["r-step1"]


def test_colours_that_are_kept_are_not_given_to_a_newcomer_that_loads_first():
    assert assign_colours([make_run(1, "new"), make_run(2, "old")], {"old": 0}) == {"old": 0, "new": 1}


def test_the_palette_and_the_layout_of_tasks_load_neither_matplotlib_nor_pandas():
    code = "import sys, spatialiq.report.colours, spatialiq.figures.task_graph; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"matplotlib", "pandas"} & set(loaded) == set()


@pytest.mark.parametrize("kind", [None, "deuteranomaly", "protanomaly", "tritanomaly"])
def test_colours_stay_apart_with_colour_blindness(kind):
    with warnings.catch_warnings(action="ignore"):  # Its docstrings have invalid escapes.
        from colorspacious import cspace_convert

    colours = np.array([to_rgb(colour) for colour in (*PALETTE, "#4a4a4a", "white")])
    if kind:
        colours = cspace_convert(colours, {"name": "sRGB1+CVD", "cvd_type": kind, "severity": 100}, "sRGB1").clip(0, 1)
    seen = cspace_convert(colours, "sRGB1", "CAM02-UCS")
    # Okabe and Ito's seven colours come within 11 of each other.
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 11
