"""A result file as named columns of text, whatever kind of file it is. Anything with two readings is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spatialiq.ingest import binary, limits, text
from spatialiq.ingest.grid import Grid, column_name, find_header, names_column
from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import count, quote

EXTENSIONS = (".csv.gz", ".tsv.gz", ".csv", ".tsv", ".xlsx", ".parquet")
_INDEX_NAME = re.compile(r"|unnamed:_0|_index_level_0_")


@dataclass
class Sheet:
    columns: dict[str, Sequence[str]]
    lines: Sequence[int]
    notes: list[str]
    decimal_comma: bool
    open_column: str | None  # The column whose last cell no final newline closes.

    def convert(self, name: str, read: Callable[[str], str]) -> None:
        """Replace each cell of a column by `read` of it. A ValueError from `read` says what is wrong with a cell."""
        cells = self.columns[name]
        converted = {}
        for cell in dict.fromkeys(cells):
            try:
                converted[cell] = read(cell)
            except ValueError as error:
                raise BadFileError(str(error), line=self.lines[cells.index(cell)], column=name) from error
        if any(before != after for before, after in converted.items()):
            self.columns[name] = [converted[cell] for cell in cells]

    def unify_spellings(self, name: str) -> None:
        """Spell a category one way, its commonest, so that `CUBE` in one row is no second kind of `cube`."""
        usual: dict[str, str] = {}
        spellings = {
            cell: usual.setdefault(unicodedata.normalize("NFKC", cell).casefold().rstrip(".") or cell, cell)
            for cell, _ in Counter(self.columns[name]).most_common()
        }
        self.notes += [f"{name} {quote(a)} read as {quote(b)}" for a, b in spellings.items() if a != b][:3]
        self.convert(name, spellings.__getitem__)

    def keep_rows(self, indexes: Sequence[int]) -> None:
        self.columns = {name: [cells[index] for index in indexes] for name, cells in self.columns.items()}
        self.lines = [self.lines[index] for index in indexes]


def decode(content: bytes, key: str) -> Grid:
    """The content decides how a file is read, since extensions get changed."""
    if content.startswith(b"\x1f\x8b"):
        content = text.gunzip(content)
    if content.startswith(b"PK\x03\x04"):
        return binary.read_workbook(content, key)
    if content.startswith(b"PAR1"):
        return binary.read_parquet(content)
    return text.read_text(content, key)


def to_sheet(grid: Grid, key: str, canonical: Callable[[str], str]) -> Sheet:
    """The rows under the header that has the `key` column. `canonical` maps other spellings of a name to one."""
    at = find_header(grid.rows, key)
    if at is None:
        raise _without_header(grid, key)
    header = [column_name(cell) for cell in grid.rows[at]]
    _refuse_rows_above(grid, at, header.index(key))
    notes = list(grid.notes)
    rows, lines = _data_rows(grid, at, key, notes)
    width = _check_widths(header, rows, lines)
    names = [canonical(name) for name in (header + [""] * width)[:width]]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise BadFileError(
                "the header has this name twice. Rename or delete one.", line=grid.lines[at], column=name
            )
    sheet = Sheet({}, lines, notes, grid.decimal_comma, None)
    for position, (name, cells) in enumerate(zip(names, zip(*rows, strict=True), strict=True)):
        if not _is_filler(name, cells, position):
            name = name or f"(column {position + 1})"
            sheet.columns[name] = cells
            sheet.convert(name, _trimmed)
    if grid.may_be_cut and lines[-1] == grid.lines[-1] and names[-1] in sheet.columns:
        sheet.open_column = names[-1]
    return sheet


def _without_header(grid: Grid, key: str) -> BadFileError:
    if not any(cell.strip() for row in grid.rows for cell in row):
        return BadFileError("the file is empty. Write the results again, or delete it.")
    return BadFileError(
        f"there is no {key} column; the file begins {quote(','.join(grid.rows[0]), 60)}. "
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
        if not any(map(str.strip, row)):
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


def _is_like(header: list[str], row: list[str]) -> bool:
    """Whether a row shares two names with the header, so that one answer of "view" does not make it a header."""
    return len({*map(column_name, row)} & {*header} - {""}) > 1


def _check_widths(header: list[str], rows: list[list[str]], lines: list[int]) -> int:
    """The number of fields in every row. It may differ from the header's only by empty columns at the end."""
    named = max(position for position, name in enumerate(header, start=1) if name)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width < named or any(cell.strip() for row in rows for cell in row[len(header) :]):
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
    is_index = bool(_INDEX_NAME.fullmatch(name)) and (bool(name) or position == 0)
    return is_index and all(cell.strip().isdecimal() for cell in cells)


def _trimmed(cell: str) -> str:
    if len(cell) > limits.CELL_CHARACTERS:
        raise ValueError(str(limits.exceeded(limits.CELL_CHARACTERS, "characters in a cell")))
    if "\0" in cell:
        raise ValueError("the cell holds binary data. Export the results again as text.")
    return cell.strip()
