"""The charts that a report can draw, by the names that `report/outputs.toml` uses."""

from collections.abc import Callable
from functools import partial

from spatialiq.figures import (
    accuracy,
    benchmark,
    camera,
    composition,
    correlations,
    difficulty,
    slices,
    summation,
    wrong_answers,
)
from spatialiq.figures.cells import Rows
from spatialiq.figures.page import Page
from spatialiq.figures.runs import Cast

CHARTS: dict[str, Callable[[Rows, Cast], Page]] = {
    "task_accuracy": accuracy.by_task,
    "objects": accuracy.by_object,
    "camera": camera.effects,
    "composition": composition.diagnostics,
    "rotation": correlations.rotation,
    "bundles": correlations.bundles,
    "difficulty": difficulty.curves,
    "slices": slices.pooled,
    "summation": summation.squares,
    "wrong_answers": partial(wrong_answers.preferences, adjusted=False),
    "adjusted_wrong_answers": partial(wrong_answers.preferences, adjusted=True),
    "benchmark": benchmark.by_task,
}
