"""Paired tests between runs."""

import math
from collections.abc import Sequence
from operator import itemgetter

from spatialiq import resources
from spatialiq.answers.answer import ask
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

Pair = tuple[int, int]

_ITEMS_PER_BATCH = 4_000_000
_BYTES_PER_ITEM = 250
_SIZES = """
select run_id, sum(n) from metrics.clustered_accuracy
where list_contains($runs, run_id) and list_contains($tasks, task)
group by run_id
"""


def differences(
    connection: Connection,
    benchmark: str,
    pairs: Sequence[Pair],
    tasks: Sequence[str],
    *,
    adjust: bool = False,
    factor: str | None = None,
    detect: float | None = None,
    itemise: bool = True,
) -> list[Record]:
    """B minus A for each pair of run ids and each task that they share, with Holm across all the rows.

    Without `itemise` it is much quicker, and `fixed` and `broken` are not counted.
    """
    options = {"adjust": adjust, "factor": factor, "detect": detect, "itemise": itemise}
    rows = []
    for batch in _batches(connection, pairs, list(tasks), itemise):
        runs_a, runs_b = map(list, zip(*batch, strict=True))
        rows += ask(
            connection, "differences", benchmark=benchmark, runs_a=runs_a, runs_b=runs_b, tasks=list(tasks), **options
        )
    return _tested(sorted(rows, key=itemgetter("run_a", "run_b"))) if rows else []


def _batches(connection: Connection, pairs: Sequence[Pair], tasks: list[str], itemise: bool) -> list[Sequence[Pair]]:
    """Pairs that must be matched item by item are asked a few at a time, so that memory does not grow with them."""
    if len(pairs) < 2:
        return [pairs] if pairs else []
    runs = sorted({run_id for pair in pairs for run_id in pair})
    sizes = dict(fetch(connection, _SIZES, {"runs": runs, "tasks": tasks}).rows)
    largest = max(sizes.values(), default=1)
    most = max(1, min(_ITEMS_PER_BATCH, resources.current().fitting(_BYTES_PER_ITEM)) // largest)
    # Squares of the table of pairs, since a batch reads each of its runs once.
    squares = {run_id: index // math.isqrt(most) for index, run_id in enumerate(runs)}
    is_whole = {pair: not itemise and sizes.get(pair[0]) == sizes.get(pair[1]) == largest for pair in pairs}
    matched = sorted(
        (pair for pair in pairs if not is_whole[pair]), key=lambda pair: sorted(map(squares.__getitem__, pair))
    )
    if len(matched) <= most:
        return [pairs]
    batches = [
        [pair for pair in pairs if is_whole[pair]],
        *(matched[at : at + most] for at in range(0, len(matched), most)),
    ]
    return [batch for batch in batches if batch]


def _tested(rows: list[Record]) -> list[Record]:
    import numpy as np

    from spatialiq.stats.corrections import holm
    from spatialiq.stats.significance import clustered_difference

    # The sign test, for rows without an error, holds only if every cluster differs alike. Strata may differ otherwise.
    sizes = [row["n_free"] if row["se"] or row["n_differing_clusters"] in (0, row["n_clusters"]) else 1 for row in rows]
    difference, se = (np.array([row[name] for row in rows], dtype=float) for name in ("difference", "se"))
    p = clustered_difference(difference, se, np.array(sizes, dtype=float))
    return [
        row | {"p": _or_none(raw), "p_holm": _or_none(adjusted)}
        for row, raw, adjusted in zip(rows, p, holm(p), strict=True)
    ]


def _or_none(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
