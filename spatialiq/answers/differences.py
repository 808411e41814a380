"""Paired tests between runs."""

import math
from collections.abc import Sequence

from spatialiq.answers.answer import ask
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection


def differences(
    connection: Connection,
    benchmark: str,
    pairs: Sequence[tuple[int, int]],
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
    if not pairs:
        return []
    runs_a, runs_b = map(list, zip(*pairs, strict=True))
    rows = ask(
        connection,
        "differences",
        benchmark=benchmark,
        runs_a=runs_a,
        runs_b=runs_b,
        tasks=list(tasks),
        adjust=adjust,
        factor=factor,
        detect=detect,
        itemise=itemise,
    )
    return _tested(rows)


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
