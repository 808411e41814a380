"""Finding a table's header, and which of its rows and columns are results."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import chain

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, RawRows, column_name, find_header, names_column
from spatialiq.files.text_table import TextTable
from spatialiq.phrases import count, quote

_INDEX_NAME = re.compile(r"index|unnamed:_0|_index_level_0_")
_NEVER_READ = re.compile(r"(.*_)?(api_?key|secret|password|authorization|prompt|base64|b64)|((access|auth|hf)_)?token")


def name_columns(
    raw: RawRows, key: str, *, keep: Collection[str] = (), rename: Callable[[str], str] = str
) -> TextTable:
    """Return the rows under the header that has the `key` column.

    `rename` maps other spellings of a column's name to one. Row numbers, and columns whose names suggest secrets,
    are left out unless they are in `keep`.
    """
    at = find_header(raw.rows, key)
    if at is None:
        raise _no_header_error(raw, key)
    header = [column_name(cell) for cell in raw.rows[at]]
    _refuse_results_above(raw, at, header.index(key))
    rows, lines, n_repeated_headers = _select_data_rows(raw, at, header, key)
    if header[0] == key and _have_unnamed_row_numbers(header, rows):
        header = ["", *header]
    spelled = [""] * (len(header) - len(raw.rows[at])) + raw.rows[at]
    last_field = len(rows[-1]) - 1
    rows = _trim_ragged_padding(header, rows)
    width = _check_widths(header, rows, lines)
    names = [rename(name) for name in (header + [""] * width)[:width]]
    if repeated := [name for name, times in Counter(names).items() if name and times > 1]:
        raise BadFileError(
            "the header has this name twice. Rename or delete one.", line=raw.lines[at], column=repeated[0]
        )

    table = TextTable({}, lines, list(raw.notes), raw.has_decimal_commas)
    if n_repeated_headers:
        table.notes.append(f"{count(n_repeated_headers, 'repeated header')} ignored")
    for position, (name, cells) in enumerate(zip(names, zip(*rows, strict=True), strict=True)):
        if name not in keep and _NEVER_READ.fullmatch(name):
            table.notes.append(f"{name} not stored, since it may hold secrets, prompts or images")
        elif name in keep or not _is_filler(name, cells, position):
            name = name or f"(column {position + 1})"
            table.columns[name] = cells
            table.titles[name] = (spelled[position : position + 1] or [name])[0].replace("\ufeff", "").strip()
            table.convert(name, _trim_cell)
    ends_in_a_cell = raw.lacks_final_newline and lines[-1] == raw.lines[-1] and last_field < width
    if ends_in_a_cell and names[last_field] in table.columns:
        table.possibly_truncated_column = names[last_field]
    return table


def _no_header_error(raw: RawRows, key: str) -> BadFileError:
    if not any(cell.strip() for row in raw.rows for cell in row):
        return BadFileError("the file is empty. Write the results again, or delete it.")
    return BadFileError(
        f"there is no {key} column; the file begins {quote(','.join(next(filter(None, raw.rows))), 60)}. "
        f"Name the column that identifies the items `{key}`.",
        line=raw.lines[0],
    )


def _refuse_results_above(raw: RawRows, at: int, key_position: int) -> None:
    """Sorting a file moves its header down, and the results above it must not pass for titles.

    Unlike a title, a row of results fills the key column and most others, and has a value that its column has below.
    """
    below = raw.rows[at + 1 : at + 1 + HEADER_WITHIN_ROWS] if at else []
    values_below = {(position, cell) for row in below for position, cell in enumerate(row) if cell}
    for row, line in zip(raw.rows[:at], raw.lines, strict=False):
        is_filled = len(row) == len(raw.rows[at]) and row[key_position] and sum(map(bool, row)) > len(row) / 2
        if is_filled and (not below or values_below.intersection(enumerate(row))):
            raise BadFileError(
                f"results stand above the header on line {raw.lines[at]}. Move it to the top.", line=line
            )


def _select_data_rows(raw: RawRows, at: int, header: list[str], key: str) -> tuple[list[list[str]], Sequence[int], int]:
    """Return the rows of results, their lines, and how often joining files has repeated the header."""
    if (below := raw.rows[at + 1 :]) and _are_all_results(below, key):
        return below, raw.lines[at + 1 :], 0
    rows, lines, n_repeated_headers = [], [], 0
    for row, line in zip(below, raw.lines[at + 1 :], strict=True):
        if not any(map(str.strip, row)) or (len(row) <= 2 and row[0].lower().startswith("sep=")):
            continue
        if _is_a_header(row, header, key):
            if [column_name(cell) for cell in row] != header:
                raise BadFileError("a second header has other columns. Give the file's parts the same ones.", line=line)
            n_repeated_headers += 1
            continue
        rows.append(row)
        lines.append(line)
    if not rows:
        raise BadFileError("there are no rows under the header. Write the results again, or delete the file.")
    return rows, lines, n_repeated_headers


def _are_all_results(rows: list[list[str]], key: str) -> bool:
    """Nearly always no row could be blank, a header or a `sep=` line, and that is quicker to tell of all at once."""
    are_filled = all(map(str.strip, map("".join, rows)))
    return are_filled and min(map(len, rows)) > 2 and not names_column(list(chain.from_iterable(rows)), key)


def _is_a_header(row: list[str], header: list[str], key: str) -> bool:
    """A header has the key and another of the names, so that one answer which equals the key does not make one."""
    return names_column(row, key) and len({*map(column_name, row)} & {*header} - {""}) > 1


def _have_unnamed_row_numbers(header: list[str], rows: list[list[str]]) -> bool:
    """R's write.table numbers the rows, and gives those numbers no header cell. The ids then come second."""
    if not all(len(row) == len(header) + 1 and row[0].isdecimal() for row in rows):
        return False
    ids = {row[1] for row in rows if any(map(str.isalpha, row[1]))}
    return len({row[0] for row in rows}) == len(rows) and len(ids) > len(rows) / 2 and any(row[-1] for row in rows)


def _trim_ragged_padding(header: list[str], rows: list[list[str]]) -> list[list[str]]:
    """Excel pads some blocks of rows to the header's empty columns, and not others."""
    named = _count_to_last_name(header)
    if named < len(header) and all(len(row) <= len(header) and not "".join(row[named:]).strip() for row in rows):
        return [row[:named] for row in rows]
    return rows


def _count_to_last_name(header: list[str]) -> int:
    return max(position for position, name in enumerate(header, start=1) if name)


def _check_widths(header: list[str], rows: list[list[str]], lines: Sequence[int]) -> int:
    """Return the number of fields in every row. It may differ from the header's only by empty columns at the end."""
    widths = Counter(map(len, rows))
    if list(widths) == [len(header)]:
        return len(header)
    width = widths.most_common(1)[0][0]
    if width < _count_to_last_name(header) or any(cell.strip() for row in rows for cell in row[len(header) :]):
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
    """Return whether a column is empty and has no name, or holds the row numbers that pandas and R add."""
    if not name and not "".join(cells).strip():
        return True
    is_index = bool(_INDEX_NAME.fullmatch(name)) if name else position == 0
    return is_index and all(cell.strip().isdecimal() for cell in cells)


def _trim_cell(cell: str) -> str:
    if len(cell) > limits.CELL_CHARACTERS:
        raise ValueError(str(limits.limit_error(limits.CELL_CHARACTERS, "characters in a cell")))
    return cell.strip()
