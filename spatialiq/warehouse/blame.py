"""Naming the file behind an error in our own SQL, for whoever is editing it."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from spatialiq.errors import DefinitionError

_OF_THE_SQL = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.InvalidInputException)


@contextmanager
def naming_sql_file(name: str) -> Iterator[None]:
    """`name` is `folder.stem`. A name that a user's own object has taken is no fault of the file."""
    try:
        yield
    except _OF_THE_SQL as error:
        if "already exists" in str(error):
            raise
        raise DefinitionError(f"{name.replace('.', '/')}.sql, in sql/, has an error. {error}") from error
