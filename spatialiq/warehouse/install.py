"""Putting the package's macros, views and tables into a warehouse, and nothing else."""

import re

import spatialiq
from spatialiq import stats
from spatialiq.warehouse import definitions, statistics
from spatialiq.warehouse.definitions import Definition
from spatialiq.warehouse.engine import Connection, fetch_value, literal


def is_installed(connection: Connection) -> bool:
    """Whether the warehouse's SQL and statistics are this package's."""
    stored = connection.execute("select statistics_version, sql_hash from meta.installation").fetchall()
    return stored == [(stats.VERSION, definitions.sql_hash())]


def newer_installer(connection: Connection) -> str | None:
    """The version of the package that installed the SQL, if it is newer than this one."""
    version = fetch_value(connection, "select max(package_version) from meta.installation")
    return version if version and _numbers(version) > _numbers(spatialiq.__version__) else None


def install(connection: Connection) -> None:
    """Replace all that we own. Tables start empty, for `refresh` to fill."""
    for name, kind in connection.execute("select name, kind from meta.definitions order by name").fetchall():
        connection.execute(f"drop {kind} if exists {name}")
    ordered = definitions.in_dependency_order()
    for schema in sorted({definition.schema for definition in ordered}):
        connection.execute(f"create schema if not exists {schema}")
    for definition in ordered:
        _create(connection, definition)
        connection.execute(f"comment on {definition.kind} {definition.name} is {literal(definition.description)}")
    connection.execute("delete from meta.definitions; delete from meta.installation")
    connection.execute(
        "insert into meta.definitions select unnest(?), unnest(?), unnest(?)",
        [[each.name for each in ordered], [each.kind for each in ordered], [each.sha256 for each in ordered]],
    )
    connection.execute(
        "insert into meta.installation values (?, ?, ?)", [spatialiq.__version__, stats.VERSION, definitions.sql_hash()]
    )


def _create(connection: Connection, definition: Definition) -> None:
    if definition.kind == "macro":
        connection.execute(definition.sql)
    elif definition.kind == "view":
        connection.execute(f"create view {definition.name} as\n{definition.sql}")
    elif definition.method:
        statistics.create_table(connection, definition)
    else:
        limit = "" if definition.stored == "once" else "limit 0"
        connection.execute(f"create table {definition.name} as from (\n{definition.sql}) {limit}")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
