"""Users' own SQL, which may read the warehouse and do nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from spatialiq.errors import SpatialIQError
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection

RUNS = "from main.runs order by benchmark, modality desc, model"
RUNS_IN_BRIEF = f"select model, modality, role, n_choices, n_items, revision, run_id {RUNS}"


@contextmanager
def execute(path: Path, sql: str, parameters: Any = None) -> Iterator[Connection]:
    """The result of the SQL's last statement, to be fetched inside the block."""
    with store.reading(path) as connection:
        # Read-only alone would still let `copy` overwrite files.
        connection.execute("set enable_external_access = false; set lock_configuration = true")
        try:
            if not connection.extract_statements(sql):
                raise SpatialIQError("The query is empty.")
            yield connection.execute(sql, parameters)
        except duckdb.Error as error:
            raise SpatialIQError(str(error)) from error
