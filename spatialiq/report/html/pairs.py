"""Which pairs of a benchmark's runs and recipes the page can compare."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from spatialiq.queries.leaderboard import Leaderboard
from spatialiq.queries.recipes import Recipe, find_fault
from spatialiq.queries.runs import choose_human, run_ids
from spatialiq.warehouse.runs import Run

# Up to both of these, every pair is compared. The time and the size of the page grow with the square of the first.
MOST_RUNS, MOST_RESPONSES = 40, 2_000_000
_MOST_RECIPES = 20
_MOST_BASE_MODELS = 3  # If there are no more untrained models than this, they are taken to be the baselines.


def list_sides(runs: Sequence[Run], recipes: Sequence[Recipe]) -> list[Run]:
    """Return what can be chosen as A or B: the recipes and their steps that have several seeds, and then the runs."""
    shown = set(run_ids(runs))
    arms: dict[int, Run] = {}
    for arm in (*(recipe.default for recipe in recipes), *(arm for recipe in recipes for arm in recipe.arms)):
        if len(arm.members) > 1 and not find_fault(arm) and shown.issuperset(run_ids(arm.members)):
            arms.setdefault(arm.run_id, arm)
    return [*arms.values(), *runs]


def choose_pairs_that_matter(
    sides: Sequence[Run], recipes: Sequence[Recipe], boards: Sequence[Leaderboard], baseline: Run | None
) -> list[tuple[Run, Run]]:
    """Pair the recipes with each other, and each run with its baselines and its neighbours."""
    by_id = {run.run_id: run for run in sides}
    trained = [recipe.default for recipe in recipes if len(recipe.arms) > 1 or len(recipe.default.members) > 1]
    wanted = [
        *(combinations(trained, 2) if len(trained) <= _MOST_RECIPES else ()),
        *_pair_with_baselines(sides, baseline),
        *(pair for recipe in recipes for line in _list_lines(recipe) for pair in _pair_along(line)),
        *(pair for board in boards for pair in _pair_on_board(board)),
    ]
    ids = {(min(a.run_id, b.run_id), max(a.run_id, b.run_id)) for a, b in wanted if a.run_id != b.run_id}
    # In this order, pairs that share runs tend to be read together.
    return [(by_id[a], by_id[b]) for a, b in sorted(ids, key=lambda pair: pair[::-1]) if {a, b} <= by_id.keys()]


def _pair_with_baselines(sides: Sequence[Run], baseline: Run | None) -> Iterator[tuple[Run, Run]]:
    humans = [run for run in sides if run.role == "human"]
    untrained = [run for run in sides if run.role == "model" or run.step == 0]
    for run in sides:
        alike = [each for each in untrained if each.modality == run.modality]
        bases = [baseline] if baseline else alike if len(alike) <= _MOST_BASE_MODELS else []
        yield from ((base, run) for base in (*bases, choose_human(run, humans)) if base)


def _list_lines(recipe: Recipe) -> list[list[Run]]:
    """Return the recipe's steps, and each seed's, in order."""
    families = dict.fromkeys(run.family for arm in recipe.arms for run in arm.runs)
    by_family = [[run for arm in recipe.arms for run in arm.runs if run.family == family] for family in families]
    return [list(recipe.arms), *by_family]


def _pair_along(line: list[Run]) -> list[tuple[Run, Run]]:
    return [*pairwise(line), *((line[0], run) for run in line)]


def _pair_on_board(board: Leaderboard) -> list[tuple[Run, Run]]:
    ranked = [standing.run for standing in board.standings if standing.run.role != "human"]
    return _pair_along(ranked)
