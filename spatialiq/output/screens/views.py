"""The list of views, and one view."""

from itertools import groupby

from spatialiq.output.screens.screen import Screen
from spatialiq.table import Table
from spatialiq.warehouse.catalogue import Relation


def draw_listing(screen: Screen, relations: list[Relation]) -> None:
    screen.title("What can be queried")
    for _, in_schema in groupby(relations, lambda relation: relation.schema):
        screen.blank_line()
        screen.table(["<", "<"], [[(each.name, "bold"), each.description] for each in in_schema], is_keyed=True)
    screen.blank_line()
    screen.legend("`spatialiq views NAME` shows a view's columns and SQL.")


def draw_view(screen: Screen, view: Relation, columns: Table) -> None:
    screen.title(view.name)
    screen.paragraph(view.comment or "")
    screen.blank_line()
    screen.table(["<Column", "<Type"], columns.rows)
    screen.blank_line()
    screen.code(view.sql)
