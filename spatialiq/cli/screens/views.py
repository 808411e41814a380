"""The list of views, and one view."""

from itertools import groupby
from pathlib import Path

from spatialiq.cli import formats
from spatialiq.cli.screens.screen import open_screen
from spatialiq.table import Record, Table


def show_listing(listing: Table, form: str, output: Path | None) -> None:
    if form in ("csv", "json"):
        formats.show(listing, form, output)
        return
    with open_screen(form, output) as screen:
        screen.title("What can be queried")
        for _, views in groupby(listing.records(), lambda view: view["name"].rpartition(".")[0]):
            screen.blank_line()
            screen.table(["<", "<"], [[(view["name"], "bold"), view["description"]] for view in views], is_keyed=True)
        screen.blank_line()
        screen.legend("`spatialiq views NAME` shows a view's columns and SQL.")


def show_view(view: Record, columns: Table, form: str, output: Path | None) -> None:
    if form in ("csv", "json"):
        formats.show(columns, form, output)
        return
    with open_screen(form, output) as screen:
        screen.title(view["name"])
        screen.paragraph(view["comment"] or "")
        screen.blank_line()
        screen.table(["<Column", "<Type"], columns.rows)
        screen.blank_line()
        screen.code(view["sql"])
