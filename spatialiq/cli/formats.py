"""Tables as text."""

import json
import math
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from spatialiq.cli.terminal import printable
from spatialiq.errors import SpatialIQError
from spatialiq.paths import write_atomically
from spatialiq.table import Table


def chosen(form: str | None, output: Path | None) -> str:
    return form or {".csv": "csv", ".json": "json"}.get(output.suffix.lower() if output else "", "table")


def show(table: Table, form: str | None = None, output: Path | None = None) -> None:
    form = chosen(form, output)
    text = {"table": _aligned, "csv": Table.to_csv, "json": _json}[form](table)
    if output:
        write_atomically(output, text.encode())
    else:
        # Data for another program is UTF-8 whatever the terminal's encoding.
        click.echo(text if form == "table" else text.encode(), nl=False)


def _aligned(table: Table) -> str:
    """Columns as wide as their content: a cut-off number would be a wrong one."""
    from rich.cells import cell_len

    columns = []
    for position, name in enumerate(table.columns):
        values = [row[position] for row in table.rows]
        cells = [printable(each).replace("\n", "\\n") for each in (name, *map(_readable, values))]
        width = max(map(cell_len, cells))
        cells.insert(1, "-" * width)
        is_numeric = any(type(value) in (int, float, Decimal) for value in values)
        gaps = [" " * (width - cell_len(cell)) for cell in cells]
        columns.append([gap + cell if is_numeric else cell + gap for cell, gap in zip(cells, gaps, strict=True)])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _readable(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e5 or not math.isfinite(value) else f"{value:.1f}"
    return "" if value is None else str(value)


def _json(table: Table) -> str:
    if len(set(table.columns)) < len(table.columns):
        raise SpatialIQError("Two columns have the same name, and JSON would keep only one. Rename one with `as`.")
    return json.dumps(_json_value(table.records()), indent=2, ensure_ascii=False) + "\n"


def _json_value(value: Any) -> Any:
    match value:
        case dict():
            return {str(key): _json_value(each) for key, each in value.items()}
        case list() | tuple():
            return [_json_value(each) for each in value]
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case None | int() | str():
            return value
    return str(value)
