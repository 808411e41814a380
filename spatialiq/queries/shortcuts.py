"""The paired tests of many pairs. Most runs are scored 0 or 1 on the same items, and those pairs take a shorter way."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from spatialiq.queries.batches import split_into_batches
from spatialiq.queries.differences import Difference, Pair, add_interval, compare_by_item
from spatialiq.queries.result import run_query
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


def compare_many_by_item(
    connection: Connection, tasks_by_pair: Mapping[Pair, Sequence[str]], arms: Sequence[Run], *, adjust: bool
) -> list[Difference]:
    """Return the tests that `compare_by_item` would give each pair on its own tasks. They still need `add_p_values`."""
    with_seeds = {run.run_id for run in arms if len(run.members) > 1}
    plain = {pair: tasks for pair, tasks in tasks_by_pair.items() if with_seeds.isdisjoint(pair)}
    tests = compare_alike_runs(connection, plain, adjust=adjust)
    done = {(test.pair, test.task) for test in tests}

    # Tasks that the same pairs still lack share one query.
    pairs_by_task = defaultdict(list)
    for pair, tasks in tasks_by_pair.items():
        for task in tasks:
            if (pair, task) not in done:
                pairs_by_task[task].append(pair)
    tasks_by_pairs = defaultdict(list)
    for task, pairs in pairs_by_task.items():
        tasks_by_pairs[tuple(pairs)].append(task)
    for waiting, tasks in tasks_by_pairs.items():
        tests += compare_by_item(connection, waiting, tasks, adjust=adjust, arms=arms)
    return tests


def compare_alike_runs(
    connection: Connection, tasks_by_pair: Mapping[Pair, Sequence[str]], *, adjust: bool
) -> list[Difference]:
    """Return the tests, without p-values, of those pairs and tasks that can take the shorter way."""
    tasks, tests = sorted({task for own in tasks_by_pair.values() for task in own}), []
    for pairs in split_into_batches(connection, list(tasks_by_pair), set, tasks, reads_runs_once=True):
        sides = {"runs_a": [a for a, _ in pairs], "runs_b": [b for _, b in pairs]}
        runs = sorted({each for pair in pairs for each in pair})
        tests += run_query(Difference, connection, "alike_differences", runs=runs, tasks=tasks, adjust=adjust, **sides)
    return [add_interval(test) for test in tests if test.task in tasks_by_pair[test.pair]]
