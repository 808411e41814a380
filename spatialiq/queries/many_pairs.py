"""What `compare` says of many pairs, in both orders. This gives the same answers in a fraction of the time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from spatialiq.errors import SpatialIQError
from spatialiq.queries.batches import split_into_batches
from spatialiq.queries.compare import CompareOptions, Comparison, compare_pair
from spatialiq.queries.differences import Difference, Pair
from spatialiq.queries.pair import RunPair
from spatialiq.queries.pair_facts import PairFacts
from spatialiq.queries.recipes import list_members
from spatialiq.queries.runs import load_common_benchmark, needs_adjusting, run_ids
from spatialiq.queries.shortcuts import compare_many_by_item
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


def compare_many(
    connection: Connection, pairs: Sequence[tuple[Run, Run]]
) -> Iterator[tuple[Run, Run, Comparison | SpatialIQError]]:
    """Yield A, B, and their comparison or the refusal of it. The pairs are all of one benchmark."""
    if not pairs:
        return
    benchmark = load_common_benchmark(connection, pairs[0])
    tasks = [name for name, task in benchmark.tasks.items() if not task.is_composite]
    for batch in split_into_batches(
        connection, pairs, lambda pair: run_ids(list_members(pair)), tasks, reads_runs_once=True
    ):
        facts = PairFacts(connection, batch)
        comparable = []
        for a, b in batch:
            with suppress(SpatialIQError):
                comparable.append(RunPair(facts, a, b))
        tests = _test_pairs(connection, comparable)
        for a, b in (each for pair in batch for each in (pair, pair[::-1])):
            try:
                yield a, b, compare_pair(RunPair(facts, a, b), CompareOptions(), known_tests=tests[a.run_id, b.run_id])
            except SpatialIQError as refusal:
                yield a, b, refusal


def _test_pairs(connection: Connection, pairs: list[RunPair]) -> dict[Pair, dict[str, Difference]]:
    """Return the tests of each pair on its usual tasks, in both orders."""
    tests: dict[Pair, dict[str, Difference]] = defaultdict(dict)
    arms = [run for pair in pairs for run in pair.runs]
    for adjust in (False, True):
        wanted = {pair.ids: pair.usual_tasks for pair in pairs if needs_adjusting(pair.runs) == adjust}
        for test in compare_many_by_item(connection, wanted, arms, adjust=adjust):
            tests[test.pair][test.task] = test
            tests[test.run_b, test.run_a][test.task] = test.reversed()
    return tests
