"""Which checkpoints make a line: those of one family, or the steps of one recipe, that were asked alike."""

from collections import defaultdict
from collections.abc import Sequence

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, natural, quote, suggest
from spatialiq.queries.recipes import Arm, Recipe
from spatialiq.queries.result import Note
from spatialiq.queries.runs import full_name
from spatialiq.warehouse.runs import Run, condition_tags

_HOW_TO_GIVE_STEPS = "End each model id like -step500, or set family and step with ingest's flags or in runs.toml."


def choose_checkpoints(current: list[Run], name: str | None) -> tuple[list[Run], list[Note]]:
    """Return the runs with a step, of every family or of the family or recipe named, and a note on those without."""
    stepped = [run for run in current if run.step is not None]
    if not stepped:
        raise SpatialIQError(f"No run has a training step. {_HOW_TO_GIVE_STEPS}")
    known = sorted({run.family for run in stepped})
    families = {run.family for run in stepped if name in (None, run.family, run.recipe)}
    if not families:
        raise SpatialIQError(
            f"No run with a training step is in the family {quote(str(name))}. "
            f"There {'is' if len(known) == 1 else 'are'} {listed(known)}.{suggest(str(name), known)}"
        )
    stepless = [run for run in current if run.family in families and run.step is None]
    text = f"Left out, with no step: {listed([full_name(run) for run in stepless])}. A base model can be given step 0."
    notes = [Note("left_out", text, [run.run_id for run in stepless])] if stepless else []
    return [run for run in stepped if run.family in families], notes


def list_recipe_steps(recipes: Sequence[Recipe], runs: Sequence[Run]) -> tuple[list[Run], list[Note]]:
    """Return every step of the recipes that these runs are of, and notes on the steps that cannot be used."""
    wanted = {run.run_id for run in runs}
    chosen = [each for each in recipes if any(run.run_id in wanted for arm in each.arms for run in arm.runs)]
    arms = [arm for recipe in chosen for arm in recipe.arms if arm.step is not None]
    return [arm for arm in arms if not arm.fault], [
        Note("left_out", f"Left out. {arm.fault}") for arm in arms if arm.fault
    ]


def group_into_series(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Return each line's runs by its name, in the order of their steps. Steps and epochs never share a line."""
    units = defaultdict(set)
    for run in runs:
        units[run.family].add(run.step_unit)
    series = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.step or 0):
        tags = [] if run.modality == "text" else [run.modality]
        tags += [f"{run.n_choices} choices"] if run.n_choices else []
        tags += condition_tags(run)
        tags += [f"{run.step_unit}s"] if len(units[run.family]) > 1 else []
        if isinstance(run, Arm) and run.is_apart and not run.starts_recipe:
            tags.append("no seed")
        series[f"{run.family} ({', '.join(tags)})" if tags else run.family].append(run)
    return {name: series[name] for name in sorted(series, key=lambda name: (natural(name), name))}
