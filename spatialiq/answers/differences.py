"""Paired tests between runs."""

from collections.abc import Sequence

import numpy as np

from spatialiq.answers.answer import ask
from spatialiq.stats.corrections import holm
from spatialiq.stats.significance import clustered_difference
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection


def differences(
    connection: Connection,
    pairs: Sequence[tuple[int, int]],
    tasks: Sequence[str],
    *,
    adjust: bool = False,
    factor: str | None = None,
    detect: float | None = None,
) -> list[Record]:
    """B minus A for each pair of run ids and each task that they share, with Holm across all the rows."""
    if not pairs:
        return []
    runs_a, runs_b = map(list, zip(*pairs, strict=True))
    rows = ask(
        connection,
        "differences",
        runs_a=runs_a,
        runs_b=runs_b,
        tasks=list(tasks),
        adjust=adjust,
        factor=factor,
        detect=detect,
    )
    columns = (np.array([row[name] for row in rows], dtype=float) for name in ("difference", "se", "n_clusters"))
    p = clustered_difference(*columns)
    return [
        row | {"p": _or_none(raw), "p_holm": _or_none(adjusted)}
        for row, raw, adjusted in zip(rows, p, holm(p), strict=True)
    ]


def _or_none(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
