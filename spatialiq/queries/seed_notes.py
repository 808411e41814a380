"""What must be said of a recipe's score: which seeds and step it is of, and how far so few seeds can be trusted."""

from collections import defaultdict
from collections.abc import Sequence

from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.phrases import listed, natural
from spatialiq.queries.recipes import Arm, name_seeds, name_step
from spatialiq.queries.result import Note
from spatialiq.queries.scores import RankedScore
from spatialiq.warehouse.runs import Run

# A score is near an end of its range if it is this close to it, with fewer than so many of the rarer outcome.
_NEAR, _FEWEST_OF_EACH_OUTCOME = 0.1, 10
_MOST_NAMED = 8


def note_arms(runs: Sequence[Run], scores: Sequence[RankedScore], names: dict[int, str]) -> list[Note]:
    arms = [run for run in runs if isinstance(run, Arm)]
    descriptions = {names[arm.run_id]: describe_arm(arm) for arm in arms}
    return [*note_seeds_used(descriptions), *note_few_seeds(arms, scores, names)]


def note_seeds_used(descriptions: dict[str, str]) -> list[Note]:
    """The keys are the recipes' names. Those that are described alike are named together."""
    alike: dict[str, list[str]] = defaultdict(list)
    for name, description in descriptions.items():
        alike[description].append(name)
    text = "; ".join(f"{listed(named)}: {description}" for description, named in alike.items())
    return [Note("seeds", f"Runs used for {text}.")] if descriptions else []


def describe_arm(arm: Arm) -> str:
    is_numbered = all(run.seed is not None for run in arm.runs)
    text = name_seeds(arm.seed_names) if is_numbered else listed([run.model for run in arm.runs])
    if arm.step is not None and (is_numbered or len(arm.runs) > 1):
        text += f" at {name_step(arm)}"
    if arm.absent_seeds:
        text += f", which {say_who_lacks(arm)}"
    if arm.passed_over:
        text += f", the last that they all have ({say_who_lacks(arm.passed_over)} {name_step(arm.passed_over)})"
    if arm.final_name:
        text += f", and not its runs without a step, which {arm.final_name} names"
    return text


def name_all_seeds(arm: Arm) -> str:
    """Name the seeds of the arm's recipe, whether or not they have its step."""
    names = sorted([*arm.seed_names, *arm.absent_seeds], key=natural)
    return (
        name_seeds(names)
        if arm.runs[0].seed is not None
        else f"the {'families' if names[1:] else 'family'} {listed(names)}"
    )


def say_who_lacks(arm: Arm) -> str:
    return f"{name_seeds(arm.absent_seeds)} {'lack' if len(arm.absent_seeds) > 1 else 'lacks'}"


def note_few_seeds(arms: Sequence[Arm], scores: Sequence[RankedScore], names: dict[int, str]) -> list[Note]:
    """Caution against few shared items, and against the cases in which simulated studies often go wrong."""
    extreme = {
        score.run_id
        for score in scores
        if score.n_seeds > 1
        and min(score.raw_accuracy, 1 - score.raw_accuracy) < min(_NEAR, _FEWEST_OF_EACH_OUTCOME / score.n)
    }
    thinned = {score.run_id for score in scores if any(score.n < FULL_COVERAGE * seed.n for seed in score.seed_scores)}
    cautions = {
        "Scored on only the items that all its seeds share, which are under 95% of some seed's: {}.": [
            arm for arm in arms if arm.run_id in thinned
        ],
        "One seed cannot speak for its recipe, and its interval covers only the items: {}.": [
            arm for arm in arms if len(arm.runs) == 1
        ],
        "Two seeds are few, so intervals may be too narrow, and differences found too often: {}.": [
            arm for arm in arms if len(arm.runs) == 2
        ],
        "Near 0% or 100%, a recipe's interval may be much too narrow: {}.": [
            arm for arm in arms if arm.run_id in extreme
        ],
    }
    return [
        Note(
            "thin_evidence",
            text.format(listed(list(dict.fromkeys(names[arm.run_id] for arm in found)), most=_MOST_NAMED)),
            [arm.run_id for arm in found],
        )
        for text, found in cautions.items()
        if found
    ]


def note_single_seeds(runs: Sequence[Run], remedy: str) -> list[Note]:
    """A difference between two training runs is easily taken for one between their recipes."""
    seeded = [
        run for run in runs if run.seed is not None or (not isinstance(run, Arm) and run.recipe not in run.family)
    ]
    if not seeded or len({run.recipe for run in runs}) < 2:
        return []
    text = f"A run of one seed cannot speak for its recipe, since another seed may score otherwise. {remedy}"
    return [Note("thin_evidence", text, [run.run_id for run in seeded])]
