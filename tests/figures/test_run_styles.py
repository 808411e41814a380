"""Each run's colour, hatch, marker and label."""

import itertools
import math
import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from pandas import DataFrame

from spatialiq.figures.run_styles import HUMAN_COLOUR, PALETTE, assign_styles

GROUPS = [{f"m{n}" for n in range(40)}, {"m3", "m17", *(f"c{n}" for n in range(30))}]


@pytest.mark.parametrize("group", GROUPS)
def test_no_two_models_of_a_group_look_alike_as_bars_or_as_lines(group):
    styles = assign_styles(GROUPS, humans={"m0", "m1"}).select(group).by_model.values()
    assert len({(style.colour, style.hatch) for style in styles}) == len(group)
    assert len({str(style.line) for style in styles}) == len(group)


def test_runs_with_one_display_name_are_told_apart():
    table = DataFrame({"model": ["gpt", "GPT"], "display_name": "GPT"})
    assert [run.label for run in assign_styles([table.model], set()).list_runs(table)] == ["GPT (GPT)", "GPT (gpt)"]


def test_runs_are_listed_humans_first_then_by_score_then_by_name():
    models = ["person", "best", "zero", "step500", "step1000"]
    table = DataFrame({"model": models[::-1], "display_name": models[::-1]})
    runs = assign_styles([models], {"person"}).list_runs(table, {"best": 0.9, "zero": 0, "step1000": math.nan})
    assert [run.model for run in runs] == models


def test_styles_survive_pickling_and_their_json_depends_only_on_the_selected_models():
    styles = assign_styles([["b", "a"]], humans=set())
    assert pickle.loads(pickle.dumps(styles)) == styles
    assert assign_styles([["c", "a", "b"]], humans=set()).select({"a", "b"}).to_json() == styles.to_json()
    assert assign_styles([["a", "b"]], humans={"a"}).to_json() != styles.to_json()


def test_styles_and_the_layout_of_tasks_load_neither_matplotlib_nor_pandas():
    code = "import sys, spatialiq.figures.run_styles, spatialiq.figures.task_graph; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"matplotlib", "pandas"} & set(loaded) == set()


@pytest.mark.parametrize("kind", [None, "deuteranomaly", "protanomaly", "tritanomaly"])
def test_colours_stay_apart_with_colour_blindness(kind):
    with warnings.catch_warnings(action="ignore"):  # Its docstrings have invalid escapes.
        from colorspacious import cspace_convert

    colours = np.array([to_rgb(colour) for colour in (*PALETTE, HUMAN_COLOUR, "white")])
    if kind:
        colours = cspace_convert(colours, {"name": "sRGB1+CVD", "cvd_type": kind, "severity": 100}, "sRGB1").clip(0, 1)
    seen = cspace_convert(colours, "sRGB1", "CAM02-UCS")
    # Okabe and Ito's seven colours come within 11 of each other.
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 11
