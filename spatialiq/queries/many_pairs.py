"""What `compare` says of many pairs, in both orders. This gives the same answers in a fraction of the time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from spatialiq import resources
from spatialiq.errors import SpatialIQError
from spatialiq.queries.compare import CompareOptions, Comparison, compare_pair
from spatialiq.queries.differences import Difference, Pair, compare_alike_runs, compare_by_item
from spatialiq.queries.pair import RunPair
from spatialiq.queries.pair_facts import PairFacts
from spatialiq.queries.runs import needs_adjusting
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

# Pairs are taken a batch at a time, so that memory does not grow with their number.
_RESPONSES_PER_BATCH = 2_000_000
_BYTES_PER_RESPONSE = 250


def compare_many(
    connection: Connection, pairs: Sequence[tuple[Run, Run]], sizes: dict[int, int]
) -> Iterator[tuple[Run, Run, Comparison | SpatialIQError]]:
    """Yield A, B, and their comparison or the refusal of it. `sizes` has the number of each stored run's responses."""
    most = min(_RESPONSES_PER_BATCH, resources.current().fitting(_BYTES_PER_RESPONSE))
    for batch in _batch_pairs(pairs, sizes, most):
        facts = PairFacts(connection, batch)
        comparable = []
        for a, b in batch:
            with suppress(SpatialIQError):
                comparable.append(RunPair(facts, a, b))
        tests = _test_pairs(connection, comparable, most)
        for a, b in (each for pair in batch for each in (pair, pair[::-1])):
            try:
                yield a, b, compare_pair(RunPair(facts, a, b), CompareOptions(), known_tests=tests[a.run_id, b.run_id])
            except SpatialIQError as refusal:
                yield a, b, refusal


def _batch_pairs(pairs: Sequence[tuple[Run, Run]], sizes: dict[int, int], most: int) -> Iterator[list[tuple[Run, Run]]]:
    """Yield lists of pairs whose runs have at most so many responses between them, unless one pair has more."""
    batch: list[tuple[Run, Run]] = []
    held: set[int] = set()
    for pair in pairs:
        members = {member.run_id for run in pair for member in run.members}
        if batch and not members <= held and sum(sizes[run_id] for run_id in held | members) > most:
            yield batch
            batch, held = [], set()
        batch.append(pair)
        held |= members
    if batch:
        yield batch


def _test_pairs(connection: Connection, pairs: list[RunPair], most: int) -> dict[Pair, dict[str, Difference]]:
    """Return the tests of each pair on its usual tasks, in both orders."""
    tests: dict[Pair, dict[str, Difference]] = defaultdict(dict)
    for adjust in (False, True):
        own = [pair for pair in pairs if needs_adjusting(pair.runs) == adjust]
        plain = [pair for pair in own if len(pair.a.members) == len(pair.b.members) == 1]
        tasks = sorted({task for pair in plain for task in pair.usual_tasks})
        found = compare_alike_runs(connection, [pair.ids for pair in plain], tasks, adjust=adjust)
        found += _test_by_item(connection, own, {(test.pair, test.task) for test in found}, most, adjust=adjust)
        for test in (each for one in found for each in (one, one.reversed())):
            tests[test.pair][test.task] = test
    return tests


def _test_by_item(
    connection: Connection, pairs: list[RunPair], done: set[tuple[Pair, str]], most: int, *, adjust: bool
) -> list[Difference]:
    """Make the tests that are not done yet. Tasks that the same pairs lack share their queries."""
    pairs_by_task = defaultdict(list)
    for pair in pairs:
        for task in pair.usual_tasks:
            if (pair.ids, task) not in done:
                pairs_by_task[task].append(pair)
    tasks_by_pairs = defaultdict(list)
    for task, waiting_pairs in pairs_by_task.items():
        tasks_by_pairs[tuple(waiting_pairs)].append(task)

    tests = []
    for waiting, tasks in tasks_by_pairs.items():
        size = max(sum(score.n * score.n_seeds for task in tasks for score in pair.scores_on(task)) for pair in waiting)
        batch_size = max(1, 2 * most // size)
        for start in range(0, len(waiting), batch_size):
            batch = waiting[start : start + batch_size]
            arms = [run for pair in batch for run in pair.runs]
            tests += compare_by_item(connection, [pair.ids for pair in batch], tasks, adjust=adjust, arms=arms)
    return tests
