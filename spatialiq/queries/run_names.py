"""What the name that a user types means: a run, or else a recipe, one step of a recipe, or a family."""

import re
from dataclasses import replace
from functools import cached_property

from spatialiq.queries.recipes import Arm, Recipe, load_recipes, require_usable
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import (
    STEP_WORD,
    Run,
    all_revisions,
    match_by_model,
    match_revisions,
    pick_run,
)

_STEP_IN_NAME = re.compile(rf"[-_./]{STEP_WORD}[-_=]?([0-9]{{1,18}})(?=$|:)", re.IGNORECASE)


class RunNames:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.history = sorted(all_revisions(connection), key=lambda run: run.run_id)

    @cached_property
    def recipes(self) -> list[Recipe]:
        return load_recipes(self._connection)

    def match(self, name: str, benchmark: str | None) -> list[Run]:
        if runs := match_revisions([run for run in self.history if benchmark in (None, run.benchmark)], name):
            return runs
        # A step may be spelled as in the runs' own ids, such as checkpoint-300.
        spelled = _STEP_IN_NAME.sub(lambda step: f"-{_name_unit(step[1])}{int(step[2])}", name)
        arms = self._list_arms(benchmark)
        return match_by_model(arms, name) or match_by_model(arms, spelled) or self._match_family(name, benchmark)

    def find(self, name: str, benchmark: str | None) -> Run:
        matches = self.match(name, benchmark)
        known = [run for run in self.history if benchmark in (None, run.benchmark)]
        run = pick_run(name, matches, known if matches else [*known, *self._list_arms(benchmark)], benchmark)
        require_usable([run])
        return run

    def _match_family(self, name: str, benchmark: str | None) -> list[Run]:
        """One seed's family, such as grpo-seed1, means its last step."""
        stepped = [
            run
            for run in self.history
            if run.is_current and run.step is not None and benchmark in (None, run.benchmark)
        ]
        last = {
            (run.family, run.benchmark, run.modality, str(run.condition), run.n_choices, run.step_unit): run
            for run in sorted(stepped, key=lambda run: run.step or 0)
        }
        renamed = [replace(run, model=run.family) for run in last.values()]
        matches = {run.run_id for run in match_by_model(renamed, name)}
        return [run for run in last.values() if run.run_id in matches]

    def _list_arms(self, benchmark: str | None) -> list[Run]:
        return [
            arm
            for recipe in self.recipes
            for arm in (recipe.default, *(each for each in recipe.arms if each.model != recipe.default.model))
            if isinstance(arm, Arm) and benchmark in (None, arm.benchmark)
        ]


def _name_unit(word: str) -> str:
    return "epoch" if word.lower() == "epoch" else "step"
