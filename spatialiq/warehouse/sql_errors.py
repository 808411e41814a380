"""Naming the file behind an error in our own SQL, for whoever is editing it."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from spatialiq.errors import PackageError
from spatialiq.warehouse.sql_folders import path_of

_SQL_ERRORS = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.InvalidInputException)


@contextmanager
def naming_sql_file(name: str) -> Iterator[None]:
    """`name` is `schema.stem`. If a user's own object has taken the name, that is no fault of the file."""
    try:
        yield
    except _SQL_ERRORS as error:
        if "already exists" in str(error):
            raise
        raise PackageError(f"{path_of(*name.split('.'))}, in sql/, has an error. {error}") from error
