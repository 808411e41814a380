"""Putting simulated scores straight into a warehouse, for the checks that need thousands of studies."""

import numpy as np
import pandas as pd

from spatialiq.warehouse import store


def store_scores(warehouse, cluster, scores):
    """A simulated benchmark. `scores` is indexed by run, task and item; NaN is a blank."""
    n_runs, n_tasks, n_items = scores.shape
    run, task, item = np.indices(scores.shape, dtype=np.int32).reshape(3, -1)
    with store.writing(warehouse) as connection:
        connection.register("cells", pd.DataFrame({"run": run, "task": task, "item": item, "score": scores.ravel()}))
        connection.execute(
            f"""
            insert into raw.runs
            select range, 'simulated', 'run' || range, 'text', map {{}}, 1, true, 'model', '', null, '', null, null,
                true, {n_items}, now(), null, '', null
            from range({n_runs});
            insert into raw.responses by name
            select run as run_id, item as item_id, format('t{{:04}}', task) as task, score from cells;
            insert into raw.items select unnest(range({n_items})), 'simulated', 'item', unnest(?)
            """,
            [cluster.tolist()],
        )
    return [f"t{task:04}" for task in range(n_tasks)]
