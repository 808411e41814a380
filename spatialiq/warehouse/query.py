"""Users' own SQL, which may read the warehouse and do nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import duckdb

from spatialiq.errors import SpatialIQError
from spatialiq.paths import replacing
from spatialiq.table import Batches
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection, literal

RUNS = "from main.runs order by benchmark, modality desc, model, condition"
_CONDITION = "array_to_string(map_values(condition), ' ') as condition"
RUNS_IN_BRIEF = f"select benchmark, model, modality, {_CONDITION}, role, n_choices, n_items, revision, run_id {RUNS}"
_BATCH_ROWS = 10_000


@contextmanager
def execute(path: Path, sql: str, parameters: Any = None, *, allow_files: bool = False) -> Iterator[Connection]:
    """The result of the SQL's last statement, to be fetched inside the block."""
    with _guarded(path, sql, allow_files) as connection:
        yield connection.execute(sql, parameters or None)


def batches_of(result: Connection) -> tuple[list[str], Batches]:
    """The columns, and the rows as DuckDB computes them. The first come now, so most errors precede output."""
    first = result.fetchmany(_BATCH_ROWS)
    columns = [column[0] for column in result.description or []]
    return columns, chain([first], iter(lambda: result.fetchmany(_BATCH_ROWS), []))


def write_parquet(path: Path, sql: str, parameters: Any, output: Path, *, allow_files: bool = False) -> None:
    with replacing(output) as partial, _guarded(path, sql, allow_files, but_for=partial) as connection:
        *preparing, last = connection.extract_statements(sql)
        if last.type.name not in ("SELECT", "MULTI"):  # A pivot is the second kind.
            raise SpatialIQError("The last statement gives no rows to write.")
        for statement in preparing:
            connection.execute(statement)
        options = "format parquet, compression zstd, use_tmp_file false"
        connection.execute(
            f"copy (\n{_without_semicolon(last.query)}\n) to {literal(str(partial))} ({options})", parameters or None
        )


def _without_semicolon(statement: str) -> str:
    encoded = statement.encode()  # The tokens' positions count bytes.
    ends = (start for start, _ in duckdb.tokenize(statement) if encoded[start : start + 1] == b";")
    return encoded[: next(ends, None)].decode()


@contextmanager
def _guarded(path: Path, sql: str, allow_files: bool, but_for: Path | None = None) -> Iterator[Connection]:
    with store.reading(path) as connection:
        # Read-only alone would still let `copy` overwrite files.
        if not allow_files:
            connection.execute("set allowed_paths = ?", [[str(but_for)] if but_for else []])
            connection.execute("set enable_external_access = false")
        connection.execute("set lock_configuration = true")
        try:
            statements = connection.extract_statements(sql)
            if not statements:
                raise SpatialIQError("The query is empty.")
            if not allow_files:
                _refuse_reattaching(statements)
            yield connection
        except duckdb.Error as error:
            raise SpatialIQError(_explained(error, sql)) from error


def _refuse_reattaching(statements: list[duckdb.Statement]) -> None:
    """DuckDB keeps an attached file reachable, so it could be detached and then opened for writing."""
    for statement in statements:
        if statement.type in (duckdb.StatementType.ATTACH, duckdb.StatementType.DETACH):
            raise SpatialIQError("A query may attach or detach a database only with --allow-files.")


def _explained(error: duckdb.Error, sql: str) -> str:
    hints = {
        "disabled by configuration": "A query may read or write other files only with --allow-files.",
        "read-only mode": "A query cannot change the warehouse.",
        "Out of Memory": "The limits are set with --memory-limit and --threads.",
        "Values were not provided": "Give each with --param name=value.",
    }
    if "$" in sql:
        hints["Could not convert string"] = "To give a number as text, quote it: --param \"name='7'\"."
    return "\n".join([str(error).rstrip(), *(hint for sign, hint in hints.items() if sign in str(error))])
