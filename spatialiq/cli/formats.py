"""Tables as text."""

import json
import math
import shutil
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from spatialiq.cli.terminal import printable
from spatialiq.errors import SpatialIQError
from spatialiq.paths import write_atomically
from spatialiq.table import Table

_FORM_OF_SUFFIX = {"": "table", ".txt": "table", ".csv": "csv", ".json": "json"}


def chosen(form: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if not form and suffix not in _FORM_OF_SUFFIX:
        raise click.UsageError(f"There is no format for {suffix} files. Choose one with --format.")
    return form or _FORM_OF_SUFFIX[suffix]


def show(table: Table, form: str | None = None, output: Path | None = None) -> None:
    form = chosen(form, output)
    if form == "table":
        emit(_aligned(table, shutil.get_terminal_size().columns if is_terminal(output) else math.inf), output)
    else:
        # Data for another program is UTF-8 whatever the terminal's encoding.
        emit((table.to_csv() if form == "csv" else _json(table)).encode(), output)


def emit(content: str | bytes, output: Path | None) -> None:
    if output and not _is_printed(output):
        write_atomically(output, content.encode() if isinstance(content, str) else content)
    else:
        click.echo(content, nl=False)


def is_terminal(output: Path | None) -> bool:
    return _is_printed(output) and sys.stdout.isatty()


def _is_printed(output: Path | None) -> bool:
    return output is None or str(output) == "-"


def _aligned(table: Table, width: float) -> str:
    """No cell is cut or wrapped. Columns that do not fit continue below, beside a repeat of the runs' names."""
    from rich.cells import cell_len

    if table.columns == ["explain_key", "explain_value"]:
        return "".join(printable(plan) + "\n" for _, plan in table.rows)
    columns = [_column(name, [row[index] for row in table.rows]) for index, name in enumerate(table.columns)]
    key = columns[table.columns.index("model") if "model" in table.columns else 0]
    blocks: list[list[list[str]]] = [[]]
    for column in columns:
        if blocks[-1] and sum(cell_len(each[0]) + 2 for each in [*blocks[-1], column]) - 2 > width:
            blocks.append([] if column is key else [key])
        blocks[-1].append(column)
    return "\n".join("".join("  ".join(line).rstrip() + "\n" for line in zip(*block, strict=True)) for block in blocks)


def _column(name: str, values: list[Any]) -> list[str]:
    """The heading, a rule and the cells, padded to one width."""
    from rich.cells import cell_len

    cells = [printable(each).replace("\n", "\\n") for each in (name, *map(_readable, values))]
    width = max(map(cell_len, cells))
    cells.insert(1, "-" * width)
    is_numeric = any(type(value) in (int, float, Decimal) for value in values)
    gaps = [" " * (width - cell_len(cell)) for cell in cells]
    return [gap + cell if is_numeric else cell + gap for cell, gap in zip(cells, gaps, strict=True)]


def _readable(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6f}" if value == 0 or 1e-4 <= abs(value) < 1e15 else f"{value:.2e}"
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
