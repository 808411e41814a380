"""The Python interface takes NumPy's and pandas' values, and refuses a careless call with its cause."""

import numpy as np
import pandas as pd
import pytest

import spatialiq
from spatialiq import SpatialIQError

CARELESS = [
    (lambda w: spatialiq.connect(5), "path must be a path"),
    (lambda w: spatialiq.connect(threads="many"), "threads must be a whole number"),
    (lambda w: w.ingest(None), "takes paths, or one pandas DataFrame alone, and not None"),
    (lambda w: w.ingest([{"item": 1}]), "takes paths"),
    (lambda w: w.ingest(pd.DataFrame(), "x.csv"), "a DataFrame among others"),
    (lambda w: w.ingest(pd.DataFrame()), "has no rows"),
    (lambda w: w.ingest("a\0b"), "A path cannot hold a NUL"),
    (lambda w: w.ingest(".", condition="judge=x"), "condition must be a dict"),
    (lambda w: w.ingest(".", columns={"id": "item"}), "the roles are model, benchmark"),
    (lambda w: w.ingest(".", step=1.5), "step must be a whole number"),
    (lambda w: w.ingest(".", colums={}), "has no argument colums. Did you mean columns?"),
    (lambda w: w.remove(None), "run must be text"),
    (lambda w: w.remove("sim-vlm-1", purge="perhaps"), "purge must be True or False"),
    (lambda w: w.leaderboard(task=1), "task must be text"),
    (lambda w: w.leaderboard([None]), "runs must be text or a list"),
    (lambda w: w.compare("sim-vlm-1"), "missing a required argument: 'b'"),
    (lambda w: w.compare("sim-vlm-1", "sim-vlm-2", by=["a"]), "by must be text"),
    (lambda w: w.compare("sim-vlm-1", "sim-vlm-2", detect="much"), "detect must be a number"),
    (lambda w: w.diagnose(["sim-vlm-1"]), "run must be text"),
    (lambda w: w.diagnose("sim-vlm-1", plot=True), "plot must be a path"),
    (lambda w: w.trend(3), "family must be text"),
    (lambda w: w.report(groups=7), "groups must be text or a list"),
    (lambda w: w.report("a\0b"), "NUL"),
    (lambda w: w.query(None), "sql must be text"),
    (lambda w: w.query("select ?", 5), "parameters must be a list or a dict"),
    (lambda w: w.query("select ?", [object()]), "object"),
    (lambda w: w.query("select '\ud83d'"), "surrogate"),
    (lambda w: w.views(5), "name must be text"),
    (lambda w: w.export(None), "folder must be a path"),
    (lambda w: w.runs("text"), "too many positional"),
]


@pytest.mark.parametrize(("call", "cause"), CARELESS, ids=[cause for _, cause in CARELESS])
def test_a_careless_call_is_refused_with_its_cause(study_warehouse, call, cause):
    with pytest.raises(SpatialIQError) as refusal:
        call(spatialiq.connect(study_warehouse))
    assert cause in str(refusal.value)


def test_numpy_and_pandas_values_are_taken(study_warehouse):
    warehouse = spatialiq.connect(study_warehouse, threads=np.int64(1))
    names = pd.Series(["sim-vlm-1", "sim-vlm-2"])
    assert sorted(warehouse.leaderboard(names, task=np.str_("main"), group=np.nan).model) == list(names)
    compared = warehouse.compare(*names.to_numpy(), task=np.array(["main", "task5"]), detect=np.float32(0.25))
    assert sorted(compared.task) == ["main", "task5"]
    assert warehouse.query("select ? + ? as total", np.array([1, 2])).total[0] == 3
    assert warehouse.query("select $n as n", {"n": np.int64(4)}).n[0] == 4
