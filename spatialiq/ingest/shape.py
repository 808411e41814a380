"""From a file's bytes to its named columns: where the header is, and which rows and columns are results."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spatialiq.ingest import binary, limits, text
from spatialiq.ingest.grid import Grid, column_name, find_header, names_column
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.sheet import Sheet
from spatialiq.phrases import count, quote

EXTENSIONS = (".csv.gz", ".tsv.gz", ".csv", ".tsv", ".xlsx", ".parquet")
_INDEX_NAME = re.compile(r"index|unnamed:_0|_index_level_0_")
_NEVER_STORED = re.compile(
    r"(.*_)?(api_?key|secret|password|authorization|prompt|base64|b64)|((access|auth|hf)_)?token"
)


class _Column(NamedTuple):
    cells: Sequence[str]
    distinct: set[str]


def decode(content: bytes, key: str) -> Grid:
    """The content decides how a file is read, since extensions get changed."""
    content = text.unpacked(content)
    if content.startswith(b"PK\x03\x04"):
        return binary.read_workbook(content, key)
    if content.startswith(b"PAR1"):
        return binary.read_parquet(content)
    return text.read_text(content, key)


def to_sheet(grid: Grid, key: str, canonical: Callable[[str], str], *, keeps_index: bool = False) -> Sheet:
    """The rows under the header that has the `key` column. `canonical` maps other spellings of a name to one."""
    at = find_header(grid.rows, key)
    if at is None:
        raise _without_header(grid, key)
    header = [column_name(cell) for cell in grid.rows[at]]
    _refuse_rows_above(grid, at, header.index(key))
    notes = list(grid.notes)
    below = grid.rows[at + 1 :]
    columns = _columns(below) if set(map(len, below)) == {len(header)} else []
    if _are_all_data(columns, header, key):
        rows, lines = below, grid.lines[at + 1 :]
    else:
        rows, lines = _data_rows(grid, at, key, notes)
    if header[0] == key and all(len(row) == len(header) + 1 and row[0].isdecimal() and "/" in row[1] for row in rows):
        header = ["", *header]  # R's write.table gives its row numbers no header cell.
    last_field = len(rows[-1]) - 1
    rows = _without_ragged_padding(header, rows)
    width = len(header) if rows is below else _check_widths(header, rows, lines)
    names = [canonical(name) for name in (header + [""] * width)[:width]]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise BadFileError(
                "the header has this name twice. Rename or delete one.", line=grid.lines[at], column=name
            )
    sheet = Sheet({}, lines, notes, grid.decimal_comma, None)
    columns = columns if rows is below else _columns(rows)
    for position, (name, (cells, distinct)) in enumerate(zip(names, columns, strict=True)):
        if _NEVER_STORED.fullmatch(name):
            notes.append(f"{name} not stored, since it may hold secrets, prompts or images")
        elif (keeps_index and name == "index") or not _is_filler(name, cells, position):
            name = name or f"(column {position + 1})"
            sheet.add(name, cells, distinct)
            sheet.convert(name, _trimmed)
    if grid.may_be_cut and lines[-1] == grid.lines[-1] and last_field < width and names[last_field] in sheet.columns:
        sheet.open_column = names[last_field]
    return sheet


def _without_header(grid: Grid, key: str) -> BadFileError:
    if not any(cell.strip() for row in grid.rows for cell in row):
        return BadFileError("the file is empty. Write the results again, or delete it.")
    return BadFileError(
        f"there is no {key} column; the file begins {quote(','.join(next(filter(None, grid.rows))), 60)}. "
        f"Name the column that identifies the scenes `{key}`.",
        line=grid.lines[0],
    )


def _refuse_rows_above(grid: Grid, at: int, key_position: int) -> None:
    """Sorting a file moves its header down, and the results above it must not pass for titles."""
    for row, line in zip(grid.rows[:at], grid.lines, strict=False):
        if len(row) == len(grid.rows[at]) and "/" in row[key_position] and sum(map(bool, row)) > len(row) / 2:
            raise BadFileError(
                f"results stand above the header on line {grid.lines[at]}. Move it to the top.", line=line
            )


def _data_rows(grid: Grid, at: int, key: str, notes: list[str]) -> tuple[list[list[str]], list[int]]:
    header = [column_name(cell) for cell in grid.rows[at]]
    rows, lines, repeats = [], [], 0
    for row, line in zip(grid.rows[at + 1 :], grid.lines[at + 1 :], strict=True):
        if not any(map(str.strip, row)) or (len(row) <= 2 and row[0].lower().startswith("sep=")):
            continue
        if names_column(row, key) and _is_like(header, row):
            if [column_name(cell) for cell in row] != header:
                raise BadFileError("a second header has other columns. Give the file's parts the same ones.", line=line)
            repeats += 1
            continue
        rows.append(row)
        lines.append(line)
    if not rows:
        raise BadFileError("there are no rows under the header. Write the results again, or delete the file.")
    if repeats:
        notes.append(f"{count(repeats, 'repeated header')} ignored")
    return rows, lines


def _columns(rows: list[list[str]]) -> list[_Column]:
    return [_Column(cells, set(cells)) for cells in zip(*rows, strict=True)]


def _are_all_data(columns: list[_Column], header: list[str], key: str) -> bool:
    """Whether it is certain that no row is blank, a `sep=` line or a header. Much quicker than looking at each."""
    if len(columns) <= 2 or not all(map(str.strip, columns[header.index(key)].distinct)):
        return False
    return not any(names_column(list(column.distinct), key) for column in columns)


def _is_like(header: list[str], row: list[str]) -> bool:
    """Whether a row shares two names with the header, so that one answer of "view" does not make it a header."""
    return len({*map(column_name, row)} & {*header} - {""}) > 1


def _without_ragged_padding(header: list[str], rows: list[list[str]]) -> list[list[str]]:
    """Excel pads some blocks of rows to the header's empty columns, and not others."""
    named = _named_width(header)
    if named < len(header) and all(len(row) <= len(header) and not "".join(row[named:]).strip() for row in rows):
        return [row[:named] for row in rows]
    return rows


def _named_width(header: list[str]) -> int:
    return max(position for position, name in enumerate(header, start=1) if name)


def _check_widths(header: list[str], rows: list[list[str]], lines: list[int]) -> int:
    """The number of fields in every row. It may differ from the header's only by empty columns at the end."""
    widths = Counter(map(len, rows))
    if list(widths) == [len(header)]:
        return len(header)
    width = widths.most_common(1)[0][0]
    if width < _named_width(header) or any(cell.strip() for row in rows for cell in row[len(header) :]):
        width = len(header)
    for row, line in zip(rows, lines, strict=True):
        if len(row) < width:
            raise BadFileError(
                f"the row has {count(len(row), 'field')}, not {width}, and ends with {quote(row[-1])}. "
                "The file may be cut off: complete the row or delete it.",
                line=line,
                column=header[len(row)] if len(row) < len(header) else None,
            )
        if len(row) > width:
            raise BadFileError(
                f"the row has {len(row)} fields, not {width}; the first extra one is {quote(row[width])}. "
                "Quote any cell that holds the delimiter.",
                line=line,
            )
    return width


def _is_filler(name: str, cells: Sequence[str], position: int) -> bool:
    """An empty column with no name, or the row numbers that pandas and R add."""
    if not name and not "".join(cells).strip():
        return True
    is_index = bool(_INDEX_NAME.fullmatch(name)) if name else position == 0
    return is_index and all(cell.strip().isdecimal() for cell in cells)


def _trimmed(cell: str) -> str:
    if len(cell) > limits.CELL_CHARACTERS:
        raise ValueError(str(limits.exceeded(limits.CELL_CHARACTERS, "characters in a cell")))
    if "\0" in cell:
        raise ValueError("the cell holds binary data. Export the results again as text.")
    return cell.strip()
