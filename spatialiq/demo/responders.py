"""Simulated responders. Each solves a task with a chance that falls with the scene's size, with the structure's
own difficulty, and with every prerequisite that it got wrong."""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.demo.stacks import Ints, Scenes

Columns = dict[str, Any]

# Log-odds of solving each task for a responder of ability 0, before the scene is considered.
_EASE = {"task1": 4.0, "task4": 1.8, "task2": 1.0, "task3": 0.4, "task5": 1.4, "task10": -0.8, "task11": -0.9}
_USUAL_EASE = 1.0
_PER_OBJECT_COUNTED = 0.13
_PER_FAILED_PREREQUISITE = 1.1
_PERSPECTIVE = {"task2": 0.3, "task3": -0.35}
# The first of these draws more than its share of guesses.
_DISTRACTORS = {"one_too_few": 0.5, "one_too_many": 0.25, "neighbouring_cells": 0.15, "unrelated_cells": 0.1}
_LETTERS = np.array(list("ABCDE"))


@dataclass(frozen=True)
class Responder:
    ability: float  # In log-odds.
    adds_up: float  # How often its total is the sum of its own visible and hidden counts.


class Sitting:
    """One responder's attempt at every scene."""

    def __init__(self, responder: Responder, scenes: Scenes, difficulty: NDArray[np.float64], rng: np.random.Generator):
        self._responder, self._scenes, self._rng = responder, scenes, rng
        self._n = len(scenes.views)
        # Some structures are hard for everyone, and some for this responder alone.
        knack = rng.normal(0, 0.9, len(difficulty))
        self._skill = responder.ability + (knack - difficulty)[scenes.structure]
        self._errors: dict[str, Ints] = {}
        for task in TopologicalSorter(_prerequisites()).static_order():
            self._errors[task] = self._error_in_total() if task == "main" else self._error(task)

    def in_text(self, tasks: list[str]) -> Columns:
        columns: Columns = {}
        for task in tasks:
            truth, error = self._scenes.truths[task], self._errors[task]
            columns |= {task: (error == 0).astype(int), f"{task}_pred": truth + error, f"{task}_gt": truth}
        return columns

    def as_choices(self, tasks: list[str], n_choices: int) -> Columns:
        """What it cannot solve, it guesses."""
        columns: Columns = {}
        for task in tasks:
            is_right = (self._errors[task] == 0) | (self._rng.random(self._n) < 1 / n_choices)
            # As in the real data set, every run sees a question's options in the same order.
            truth = np.random.default_rng([n_choices, *task.encode()]).integers(n_choices, size=self._n)
            picked = np.where(is_right, truth, (truth + self._rng.integers(1, n_choices, self._n)) % n_choices)
            distractor = self._rng.choice(list(_DISTRACTORS), self._n, p=list(_DISTRACTORS.values()))
            columns |= {
                task: is_right.astype(int),
                f"{task}_pred": _LETTERS[picked],
                f"{task}_gt": _LETTERS[truth],
                f"{task}_choice_type": np.where(is_right, "correct", distractor),
            }
        return columns

    def as_images(self, tasks: list[str]) -> Columns:
        columns: Columns = {}
        for task in tasks:
            is_right = self._errors[task] == 0
            columns |= {task: is_right.astype(int), f"{task}_verdict": np.where(is_right, "correct", "incorrect")}
        return columns

    def _error(self, task: str) -> Ints:
        truth = self._scenes.truths.get(task, np.zeros(self._n, dtype=np.int64))
        failed = sum((self._errors[each] != 0).astype(int) for each in _prerequisites()[task])
        log_odds = (
            self._skill
            + _EASE.get(task, _USUAL_EASE)
            + _PERSPECTIVE.get(task, 0.0) * self._scenes.is_perspective
            - _PER_OBJECT_COUNTED * truth
            - _PER_FAILED_PREREQUISITE * failed
        )
        is_solved = self._rng.logistic(size=self._n) < log_odds
        size = 1 + self._rng.poisson(0.08 * truth)
        is_undercount = (self._rng.random(self._n) < 0.65) & (size <= truth)
        return np.where(is_solved, 0, np.where(is_undercount, -size, size))

    def _error_in_total(self) -> Ints:
        carried = self._errors["task5"] + self._errors["task8"]
        return np.where(self._rng.random(self._n) < self._responder.adds_up, carried, self._error("main"))


def _prerequisites() -> dict[str, list[str]]:
    return {name: task.needs for name, task in builtin_benchmark("spatial_iq").tasks.items()}
