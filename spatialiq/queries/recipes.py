"""Recipes, and their arms. An arm is one step of a recipe, with a run for each seed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, natural
from spatialiq.queries.result import run_query
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run, all_revisions


@dataclass(frozen=True)
class Arm(Run):
    """It stands wherever a run can. With several seeds, its id is the negative of its first run's."""

    runs: tuple[Run, ...]
    seed_names: tuple[str, ...]
    absent_seeds: tuple[str, ...] = ()  # These seeds of the recipe lack its step.
    passed_over: "Arm | None" = None  # The recipe's bare name would have meant this later step, if all seeds had it.
    is_apart: bool = False  # It has no seed, although the recipe that it is named after has some.
    starts_recipe: bool = False  # It is apart, and comes before all the steps of those seeds.
    final_name: str = ""  # The bare name chose its step, and this one names the recipe's runs that have none.
    fault: str = ""  # This says why it cannot be used.

    @property
    def members(self) -> tuple[Run, ...]:
        return self.runs


@dataclass(frozen=True)
class Recipe:
    """A recipe's runs that were asked alike."""

    arms: list[Arm]  # These are in the order of their steps.
    default: Run  # The bare name means this. It is a plain run if there are no seeds or steps to choose among.


@dataclass(frozen=True)
class _Member:
    run_id: int
    line_id: int
    arm_id: int
    seed_name: str
    is_apart: bool
    starts_recipe: bool
    repeats_a_seed: bool
    is_last_common_step: bool


_Seed = tuple[_Member, Run]


def load_recipes(connection: Connection) -> list[Recipe]:
    members = {member.run_id: member for member in run_query(_Member, connection, "recipe_runs")}
    runs = [run for run in all_revisions(connection) if run.run_id in members]
    lines: dict[int, list[_Seed]] = defaultdict(list)
    for run in sorted(
        runs, key=lambda run: (run.step_unit or "", run.step or 0, natural(members[run.run_id].seed_name))
    ):
        lines[members[run.run_id].line_id].append((members[run.run_id], run))
    return [_make_recipe(line) for line in lines.values()]


def list_members(runs: Iterable[Run]) -> list[Run]:
    """Return the stored runs behind some runs and arms."""
    return list({member.run_id: member for run in runs for member in run.members}.values())


def describe_members(runs: Iterable[Run]) -> dict[str, list[int]]:
    """Return the parameters `$arms` and `$runs`, by which a query knows each arm's seeds."""
    pairs = sorted({(run.run_id, member.run_id) for run in runs for member in run.members})
    return {"arms": [arm for arm, _ in pairs], "runs": [member for _, member in pairs]}


def find_fault(run: Run) -> str:
    return run.fault if isinstance(run, Arm) else ""


def require_usable(runs: Sequence[Run]) -> None:
    """Refuse an arm that has a fault, and any two that share a run, since a test takes them to be separate."""
    owners: dict[int, Run] = {}
    for run in runs:
        if fault := find_fault(run):
            raise SpatialIQError(fault)
        for member in run.members:
            if (owner := owners.setdefault(member.run_id, run)) is not run:
                raise SpatialIQError(
                    f"{owner.model} and {run.model} both hold the run {member.model}, so they cannot be set against "
                    "each other. Name single runs, or recipes at different steps."
                )


def group_into_arms(recipes: Sequence[Recipe], runs: Sequence[Run]) -> list[Run]:
    """Join those of the runs that are seeds of one step of a recipe. The others are returned as they are."""
    arms = {member.run_id: arm for recipe in recipes for arm in recipe.arms for member in arm.runs}
    groups: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        groups[run.run_id if isinstance(run, Arm) else arms.get(run.run_id, run).run_id].append(run)
    return [_narrow(arms[group[0].run_id], group) if len(group) > 1 else group[0] for group in groups.values()]


def display_recipe(runs: Sequence[Run]) -> str:
    """Return the display name that several runs of one recipe share, or else the recipe's id."""
    [first, *others] = runs
    is_shared = first.display_name != first.model and {run.display_name for run in others} == {first.display_name}
    return first.display_name if is_shared else first.recipe


def name_step(run: Run) -> str:
    return "no step" if run.step is None else f"{run.step_unit} {run.step}"


def name_seeds(names: Sequence[str]) -> str:
    return f"seed{'s' if len(names) > 1 else ''} {listed(list(names))}"


def _narrow(arm: Arm, runs: list[Run]) -> Arm:
    names, kept = zip(
        *((name, run) for name, run in zip(arm.seed_names, arm.runs, strict=True) if run in runs), strict=True
    )
    fault = arm.fault if len(set(names)) < len(names) else ""
    return replace(arm, run_id=-min(run.run_id for run in kept), runs=kept, seed_names=names, fault=fault)


def _make_recipe(line: list[_Seed]) -> Recipe:
    by_arm: dict[int, list[_Seed]] = defaultdict(list)
    for member, run in line:
        by_arm[member.arm_id].append((member, run))
    all_seeds = sorted({member.seed_name for member, _ in line}, key=natural)
    has_steps = any(run.step is not None for _, run in line)
    arms = [_make_arm(seeds, all_seeds, has_steps=has_steps) for seeds in by_arm.values()]
    first_member, first = line[0]
    last = next((arm for arm in arms if by_arm[arm.run_id][0][0].is_last_common_step), None)
    if last is None:
        every_run = tuple(run for _, run in line)
        return Recipe(
            arms, replace(arms[0], model=_name_arm(first), runs=every_run, fault=_explain_no_step(line, arms))
        )
    if first_member.is_apart or (len(line) == 1 and first.seed is None and first.base_model == first.recipe):
        return Recipe(arms, last.runs[0] if len(last.runs) == 1 else last)
    later = [arm for arm in arms[arms.index(last) + 1 :] if arm.step_unit == last.step_unit]
    name, final = _name_arm(first), arms[0].model if arms[0].step is None and last.step is not None else ""
    shown = _display_arm(name, [run for _, run in line])
    return Recipe(
        arms, replace(last, model=name, display_name=shown, final_name=final, passed_over=later[-1] if later else None)
    )


def _make_arm(seeds: list[_Seed], all_seeds: list[str], *, has_steps: bool) -> Arm:
    member, first = seeds[0]
    runs, names = tuple(run for _, run in seeds), tuple(each.seed_name for each, _ in seeds)
    name = first.model if member.is_apart else _name_arm(first, with_step=has_steps)
    fault = ""
    if member.repeats_a_seed:
        twice = next(each for each in names if names.count(each) > 1)
        models = listed([run.model for each, run in seeds if each.seed_name == twice])
        fault = (
            f"The recipe {first.recipe} has several runs of seed {twice} at {name_step(first)}: {models}. "
            "Give all but one another recipe or seed in a runs.toml."
        )
    own: dict[str, Any] = {
        "run_id": member.arm_id,
        "model": name,
        "display_name": _display_arm(name, runs) if len(runs) > 1 else name,
        "family": first.recipe,
        "seed": None,
        "is_apart": member.is_apart,
        "starts_recipe": member.starts_recipe,
        "n_items": max(run.n_items for run in runs),
        "is_simulated": any(run.is_simulated for run in runs),
    }
    absent = tuple(each for each in all_seeds if each not in names)
    return Arm(**vars(first) | own, runs=runs, seed_names=names, absent_seeds=absent, fault=fault)


def _name_arm(run: Run, *, with_step: bool = False) -> str:
    """A model's id may end in its number of choices, and then the arm's does too."""
    step = "-final" if run.step is None else f"-{run.step_unit}{run.step}"
    return run.recipe + (step if with_step else "") + run.model.removeprefix(run.base_model)


def _display_arm(name: str, runs: Sequence[Run]) -> str:
    return display_recipe(runs) + name.removeprefix(runs[0].recipe) if name.startswith(runs[0].recipe) else name


def _explain_no_step(line: list[_Seed], arms: list[Arm]) -> str:
    recipe = line[0][1].recipe
    if common := {arm.step_unit: arm.model for arm in arms if arm.step_unit and not arm.absent_seeds}:
        return f"The recipe {recipe} has both steps and epochs. Say which is meant: {listed([*common.values()], 'or')}."
    steps: dict[str, list[str]] = defaultdict(list)
    for member, run in line:
        steps[member.seed_name].append(name_step(run))
    each_seed = "; ".join(f"seed {seed} has {listed(steps[seed], most=12)}" for seed in sorted(steps, key=natural))
    return (
        f"The seeds of {recipe} have no step in common: {each_seed}. "
        f"Name a step, such as {arms[-1].model}, to use the seeds that have it."
    )
