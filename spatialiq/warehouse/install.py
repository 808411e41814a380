"""Putting the package's macros, views and tables into a warehouse, and nothing else."""

from spatialiq.warehouse import refresh, sql_objects, statistics
from spatialiq.warehouse.engine import Connection, literal
from spatialiq.warehouse.installation import record_installation
from spatialiq.warehouse.side_by_side import run_when_ready
from spatialiq.warehouse.sql_errors import naming_sql_file
from spatialiq.warehouse.sql_objects import SqlObject


def install(connection: Connection) -> None:
    """Replace all that we own. Tables start empty, for `refresh` to fill."""
    for name, kind in connection.execute("select name, kind from meta.definitions order by name").fetchall():
        connection.execute(f"drop {kind} if exists {name}")
    known = sql_objects.all_objects()
    for schema in sorted({each.schema for each in known.values()}):
        connection.execute(f"create schema if not exists {schema}")
    list(run_when_ready(connection, sql_objects.dependencies(), _create))
    connection.execute("delete from meta.definitions")
    connection.execute(
        "insert into meta.definitions select unnest(?), unnest(?), unnest(?)",
        [list(known), [each.kind for each in known.values()], [each.sha256 for each in known.values()]],
    )
    record_installation(connection)


def _create(connection: Connection, name: str) -> None:
    with naming_sql_file(name):
        _create_object(connection, sql_objects.all_objects()[name])


def _create_object(connection: Connection, sql_object: SqlObject) -> None:
    if sql_object.schema == "macros":
        connection.execute(sql_object.sql)
    elif sql_object.kind == "view":
        connection.execute(f"create view {sql_object.name} as\n{sql_object.sql}")
    else:
        no_rows, parameters = f"from (\n{sql_object.sql}) limit 0", refresh.no_keys(sql_object)
        if sql_object.method:
            statistics.create_table(connection, sql_object, no_rows, parameters)
        else:
            connection.execute(f"create table {sql_object.name} as {no_rows}", parameters)
    connection.execute(f"comment on {sql_object.kind} {sql_object.name} is {literal(sql_object.description)}")
