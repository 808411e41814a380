"""The stored format: numbered migrations, each applied once."""

from spatialiq.errors import PackageError
from spatialiq.warehouse.engine import Connection, fetch_value
from spatialiq.warehouse.sql_errors import naming_sql_file
from spatialiq.warehouse.sql_folders import sql_files


def latest_format() -> int:
    return max(_migrations())


def stored_format(connection: Connection) -> int:
    """The last migration applied, or 0 for a database that is not a warehouse."""
    has_log = fetch_value(
        connection, "select count(*) from duckdb_tables() where schema_name = 'meta' and table_name = 'migrations'"
    )
    return int(fetch_value(connection, "select coalesce(max(version), 0) from meta.migrations")) if has_log else 0


def migrate(connection: Connection) -> None:
    applied = stored_format(connection)
    for version, name in _migrations().items():
        if version > applied:
            with naming_sql_file(f"migrations.{name}"):
                connection.execute(sql_files("migrations")[name])
            connection.execute("insert into meta.migrations values (?, now() at time zone 'UTC')", [version])


def _migrations() -> dict[int, str]:
    names = sorted((int(name.split("_")[0]), name) for name in sql_files("migrations"))
    if [number for number, _ in names] != list(range(1, len(names) + 1)):
        raise PackageError("The files in sql/migrations/ must be numbered from 1, with no gap or repeat.")
    return dict(names)
