"""Putting the package's macros, views and tables into a warehouse, and nothing else."""

import re

import spatialiq
from spatialiq import stats
from spatialiq.warehouse import definitions, parallel, statistics
from spatialiq.warehouse.blame import naming_sql_file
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
    known = definitions.all_definitions()
    for schema in sorted({each.schema for each in known.values()}):
        connection.execute(f"create schema if not exists {schema}")
    needs = {name: each.mentions & known.keys() - {name} for name, each in known.items()}

    def create(sibling: Connection, name: str) -> None:
        with naming_sql_file(name):
            _create(sibling, known[name])

    parallel.run(connection, needs, create)
    connection.execute("delete from meta.definitions; delete from meta.installation")
    connection.execute(
        "insert into meta.definitions select unnest(?), unnest(?), unnest(?)",
        [list(known), [each.kind for each in known.values()], [each.sha256 for each in known.values()]],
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
    connection.execute(f"comment on {definition.kind} {definition.name} is {literal(definition.description)}")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
