"""What a warehouse holds, as its own comments describe it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, suggest
from spatialiq.table import Table
from spatialiq.warehouse import installation, sql_objects, store
from spatialiq.warehouse.engine import Connection, fetch, fetch_as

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


@dataclass(frozen=True)
class Relation:
    schema: str
    stem: str
    comment: str | None
    sql: str

    @property
    def name(self) -> str:
        return self.stem if self.schema == "main" else f"{self.schema}.{self.stem}"

    @property
    def description(self) -> str:
        """The first sentence of its comment."""
        return re.split(r"(?<=[a-z0-9`)%]\.) ", self.comment or "")[0]

    @property
    def is_public(self) -> bool:
        return sql_objects.is_public(f"{self.schema}.{self.stem}")


def list_relations(warehouse: Path, *, with_private: bool = False) -> list[Relation]:
    """Return the public views, and the user's own."""
    with store.reading(warehouse) as connection:
        return [each for each in _read_relations(connection) if with_private or each.is_public]


def tabulate(relations: list[Relation]) -> Table:
    return Table(["name", "description", "sql"], [(each.name, each.description, each.sql) for each in relations])


def describe(warehouse: Path, name: str) -> tuple[Relation, Table]:
    """Return one view and its columns. The schema may be left out of the name where that is clear."""
    with store.reading(warehouse) as connection:
        view = _find(_read_relations(connection), name)
        return view, fetch(connection, _COLUMNS, [view.schema, view.stem])


def _read_relations(connection: Connection) -> list[Relation]:
    ours = sql_objects.all_objects() if installation.is_installed(connection) else {}

    def with_our_sql(relation: Relation) -> Relation:
        # DuckDB keeps a view's SQL on one line without its comments, and keeps none for a table.
        source = ours.get(f"{'core' if relation.schema == 'main' else relation.schema}.{relation.stem}")
        return replace(relation, sql=source.sql) if source else relation

    return [with_our_sql(each) for each in fetch_as(Relation, connection, _RELATIONS)]


def _find(relations: list[Relation], name: str) -> Relation:
    wanted = name.casefold()
    exact = [each for each in relations if each.name.casefold() == wanted.removeprefix("main.")]
    by_stem = [each for each in relations if each.stem.casefold() == wanted]
    matches = exact or [each for each in by_stem if each.is_public] or by_stem
    if len(matches) > 1:
        raise SpatialIQError(f"{quote(name)} could be {listed([each.name for each in matches], 'or')}. Say which.")
    if not matches:
        public = [each.name for each in relations if each.is_public]
        containing = [each for each in public if wanted in each.casefold()]
        hint = f" Did you mean {listed(containing, 'or', most=6)}?" if containing else suggest(name, public)
        raise SpatialIQError(f"There is no view {quote(name)}.{hint}")
    return matches[0]
