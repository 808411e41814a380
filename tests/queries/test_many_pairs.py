"""The page's comparisons are made in bulk, by a shorter way where there is one. They must be those of `compare`."""

from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest

from spatialiq import SpatialIQError
from spatialiq.queries import batches, many_pairs, shortcuts
from spatialiq.queries.compare import CompareOptions, compare
from spatialiq.queries.run_names import RunNames
from spatialiq.warehouse import store

from support import ingest, write_table

NAMES = ["plain", "three", "blanks", "short", "one-task", "graded", "other-truths", "copy", "apart", "r", "r-seed1"]


def simulate(model, rng):
    rows = [
        {
            "model": model,
            "task": task,
            "item": item,
            "cluster": item // 3,
            "truth": item % 4,
            "score": int(rng.random() < 0.6),
        }
        for task in "xy"
        for item in range(100 * (model == "apart"), 100 * (model == "apart") + 80)
    ]
    changes = {
        "blanks": lambda row: {"score": ""} if row["item"] < 2 and row["task"] == "x" else {},
        "graded": lambda row: {"score": round(rng.random(), 2)},
        "other-truths": lambda row: {"truth": 9} if row["item"] < 3 else {},
    }
    kept = {"short": lambda row: row["item"] < 50, "one-task": lambda row: row["task"] == "y"}
    return [row | changes.get(model, lambda row: {})(row) for row in rows if kept.get(model, bool)(row)]


@pytest.fixture
def uneven(warehouse):
    for index, model in enumerate([*NAMES[:-2], "r-seed1", "r-seed2"]):
        write_table(f"in/{model}.csv", simulate(model, np.random.default_rng(0 if model == "copy" else index)))
    Path("in/runs.toml").write_text(
        '["three.csv"]\nmodality = "mcq"\nchoices = 3\n["plain.csv"]\nmodality = "mcq"\nchoices = 4'
    )
    ingest(warehouse, "in", flags={"benchmark": "b"})
    return warehouse


def test_every_kind_of_pair_gets_the_commands_answer_in_both_orders(uneven, monkeypatch):
    monkeypatch.setattr(batches, "_RESPONSES_PER_BATCH", 1000)
    quick, make = [], shortcuts.compare_alike_runs
    monkeypatch.setattr(shortcuts, "compare_alike_runs", lambda *a, **k: quick.extend(found := make(*a, **k)) or found)
    with store.reading(uneven) as connection:
        known = RunNames(connection)
        runs = [known.find(name, None) for name in NAMES]
        pairs = [
            *combinations(runs[:2], 2),
            *((runs[0], run) for run in runs[2:]),
            *pairwise(runs[2:]),
        ]
        found = list(many_pairs.compare_many(connection, pairs))
    assert (len(found), bool(quick)) == (2 * len(pairs), True)
    assert {isinstance(result, SpatialIQError) for *_, result in found} == {True, False}
    for a, b, result in found:
        if isinstance(result, SpatialIQError):
            with pytest.raises(SpatialIQError) as refusal:
                compare(uneven, a.model, b.model, CompareOptions())
            assert str(refusal.value) == str(result)
            continue
        expected = compare(uneven, a.model, b.model, CompareOptions())
        assert (result.verdict, result.notes) == (expected.verdict, expected.notes)
        assert result.to_table().rows == [pytest.approx(row, abs=1e-11) for row in expected.to_table().rows]
