"""What a warehouse holds, as its own comments describe it."""

import re
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, suggest
from spatialiq.table import Record, Table
from spatialiq.warehouse import definitions, install, store
from spatialiq.warehouse.engine import Connection, fetch

_RELATIONS = """
select schema_name as schema, view_name as stem, comment, sql from duckdb_views()
where database_name = current_database() and not internal
union all
select schema_name, table_name, comment, sql from duckdb_tables() where database_name = current_database()
order by list_position(['main', 'analysis', 'paper'], schema), schema, stem
"""
_COLUMNS = """
select column_name as "column", data_type as type from duckdb_columns()
where database_name = current_database() and schema_name = ? and table_name = ?
order by column_index
"""


def listing(warehouse: Path, *, with_private: bool = False) -> Table:
    """The public views, and the user's own."""
    with store.reading(warehouse) as connection:
        relations = _relations(connection)
    return Table.of([each for each in relations if with_private or each["is_public"]], ["name", "description", "sql"])


def describe(warehouse: Path, name: str) -> tuple[Record, Table]:
    """One view, and its columns. The schema may be left out where that is clear."""
    with store.reading(warehouse) as connection:
        view = _find(_relations(connection), name)
        return view, fetch(connection, _COLUMNS, [view["schema"], view["stem"]])


def _relations(connection: Connection) -> list[Record]:
    ours = definitions.all_definitions() if install.is_installed(connection) else {}
    relations = fetch(connection, _RELATIONS).records()
    for each in relations:
        full_name = f"{each['schema']}.{each['stem']}"
        each["name"] = full_name.removeprefix("main.")
        each["description"] = re.split(r"(?<=[a-z0-9`)%]\.) ", each["comment"] or "")[0]
        each["is_public"] = definitions.is_public(full_name)
        # DuckDB keeps a view's SQL on one line without its comments, and for a table none.
        if source := ours.get(f"core.{each['stem']}" if each["schema"] == "main" else full_name):
            each["sql"] = source.sql
    return relations


def _find(relations: list[Record], name: str) -> Record:
    wanted = name.casefold()
    exact = [each for each in relations if each["name"].casefold() == wanted.removeprefix("main.")]
    by_stem = [each for each in relations if each["stem"].casefold() == wanted]
    matches = exact or [each for each in by_stem if each["is_public"]] or by_stem
    if len(matches) > 1:
        raise SpatialIQError(f"{quote(name)} could be {listed([each['name'] for each in matches], 'or')}. Say which.")
    if not matches:
        public = [each["name"] for each in relations if each["is_public"]]
        containing = [each for each in public if wanted in each.casefold()]
        hint = f" Did you mean {listed(containing, 'or', most=6)}?" if containing else suggest(name, public)
        raise SpatialIQError(f"There is no view {quote(name)}.{hint}")
    return matches[0]
