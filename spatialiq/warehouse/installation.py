"""Which version of the package installed a warehouse's SQL and computed its statistics."""

import re

import spatialiq
from spatialiq import stats
from spatialiq.warehouse.engine import Connection, fetch_value
from spatialiq.warehouse.sql_objects import sql_hash


def is_installed(connection: Connection) -> bool:
    """Say whether the warehouse's SQL and statistics are this package's."""
    stored = connection.execute("select statistics_version, sql_hash from meta.installation").fetchall()
    return stored == [(stats.VERSION, sql_hash())]


def newer_installer(connection: Connection) -> str | None:
    """Return the version of the package that installed the SQL, if it is newer than this one."""
    version = fetch_value(connection, "select max(package_version) from meta.installation")
    return version if version and _numbers(version) > _numbers(spatialiq.__version__) else None


def record_installation(connection: Connection) -> None:
    connection.execute("delete from meta.installation")
    connection.execute(
        "insert into meta.installation values (?, ?, ?)", [spatialiq.__version__, stats.VERSION, sql_hash()]
    )


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
