"""The charts of the Spatial-IQ paper. Each is drawn from one published table."""

from collections.abc import Callable
from functools import partial

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.layout import Chart
from spatialiq.figures.paper import accuracy, camera, composition, correlations, slices, summation, wrong_answers
from spatialiq.figures.run_styles import RunStyles

# The keys are the names that `report/paper/outputs.toml` uses.
CHARTS: dict[str, Callable[[DataFrame, Benchmark, RunStyles], Chart]] = {
    "task_accuracy": accuracy.draw_by_task,
    "objects": accuracy.draw_by_object,
    "difficulty": accuracy.draw_by_difficulty,
    "camera": camera.draw_effects,
    "composition": composition.draw_residuals,
    "rotation": correlations.draw_rotation,
    "bundles": correlations.draw_bundles,
    "slices": slices.draw_pooled,
    "summation": summation.draw_squares,
    "wrong_answers": partial(wrong_answers.draw_preferences, is_adjusted=False),
    "adjusted_wrong_answers": partial(wrong_answers.draw_preferences, is_adjusted=True),
}
