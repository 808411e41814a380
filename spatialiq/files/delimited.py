"""Delimited text as people and spreadsheets save it, with any common delimiter and line ending."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, RawRows, find_header
from spatialiq.files.text import WINDOWS_1252, TextFile, open_text

DELIMITERS = ",;\t|"
_LONGEST_HEADER = 100_000


def read_delimited(path: Path, key: str) -> Iterator[RawRows]:
    """Yield the rows of a file whose header has a column named `key`. Only the first batch has the header."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS + 1))
    delimiter, first_line = "", 1
    with open_text(path, newline="") as file:
        while (text := _read_whole_rows(file)) or not delimiter:
            # Windows' `copy` ends a file with this mark, and `cat` leaves each part's byte-order mark.
            text = text.removesuffix("\x1a").replace("\n\ufeff", "\n")
            _refuse_binary_data(text, first_line)
            text_lines, header_at = io.StringIO(text, newline="").readlines(), 0
            if not delimiter:
                delimiter, header_at = _find_delimiter_and_header(text_lines, key)
            # Titles are free text, which need not be good CSV.
            titles = [split_leniently(line, delimiter) for line in text_lines[:header_at]]
            rows, lines = _parse_with_repairs(text_lines[header_at:], delimiter, first_line + header_at)
            is_windows_text = file.encoding == WINDOWS_1252 and not text.isascii()
            yield RawRows(
                titles + rows,
                [*range(1, header_at + 1), *lines],
                notes=["read as Windows-1252, since it is not UTF-8"] if is_windows_text else [],
                has_header=first_line == 1,
                has_decimal_commas=delimiter == ";",
                lacks_final_newline=not text.endswith(("\n", "\r")),
            )
            first_line += len(text_lines)


def _read_whole_rows(file: TextFile) -> str:
    """Return a batch that does not end inside a quoted cell, where an odd number of quotes has gone by."""
    pieces = [file.read_batch()]
    n_quotes, n_added = pieces[0].count('"'), 0
    while n_quotes % 2 and (line := file.read_line()):
        pieces.append(line)
        n_quotes, n_added = n_quotes + line.count('"'), n_added + len(line)
        if n_added > limits.CELL_CHARACTERS and line.endswith("\n"):
            break
    return "".join(pieces)


def _refuse_binary_data(text: str, first_line: int) -> None:
    """A reply may hold a NUL. A header does not, and a stretch of them is what a failed write leaves."""
    found = "\0" in text and (re.search(r"\0{16}|^\0", text, re.M) or (first_line == 1 and re.match(r".*\0", text)))
    if found:
        line = first_line - 1 + len(text[: found.end()].splitlines())
        raise BadFileError("this is binary data, not text. Export the results again as CSV.", line=line)


def split_leniently(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])


def _find_delimiter_and_header(text_lines: list[str], key: str) -> tuple[str, int]:
    """Return the delimiter that splits the header into the most columns, and the index of the header's line."""
    head = text_lines[:HEADER_WITHIN_ROWS]
    joined, found = "".join(head), []
    for delimiter in [each for each in DELIMITERS if each == "," or each in joined]:
        rows = [split_leniently(line, delimiter) for line in head]
        index = find_header(rows, key)
        found.append((0 if index is None else len(rows[index]), joined.count(delimiter), delimiter, index or 0))
    return max(found, key=lambda each: each[:2])[2:]


def _parse_with_repairs(text_lines: list[str], delimiter: str, first_line: int) -> tuple[list[list[str]], list[int]]:
    """Parse as CSV, or else allow one of the two departures from it that can be read in only one way."""
    try:
        return _parse(text_lines, delimiter, first_line, csv.QUOTE_MINIMAL)
    except BadFileError:
        if delimiter == "\t" and '"' not in text_lines[0]:  # A script joined the cells with tabs, so quotes are text.
            return _parse(text_lines, delimiter, first_line, csv.QUOTE_NONE)
        unpadded = [re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', line) for line in text_lines]
        return _parse(unpadded, delimiter, first_line, csv.QUOTE_MINIMAL)


def _parse(text_lines: list[str], delimiter: str, first_line: int, quoting: Any) -> tuple[list[list[str]], list[int]]:
    read = partial(csv.reader, text_lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    # Where each line is one sound row, there is no need to follow the rows one by one.
    with suppress(csv.Error):
        rows = list(read())
        if len(rows) == len(text_lines) and all(rows) and max(map(len, rows), default=0) <= limits.COLUMNS:
            return rows, list(range(first_line, first_line + len(rows)))
    reader, rows, lines, line = read(), [], [], first_line
    try:
        for row in reader:
            next_line = reader.line_num + first_line
            if next_line > line + 1 and _are_separate_rows(
                text_lines[line - first_line : reader.line_num], delimiter, row
            ):
                raise BadFileError(
                    f"a quote opened here swallows the rows up to line {next_line - 1}. "
                    "Delete the stray quotes, or write the file with a CSV library.",
                    line=line,
                )
            if row:
                limits.check(len(row), limits.COLUMNS, "columns", line)
                rows.append(row)
                lines.append(line)
            line = next_line
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.limit_error(
                limits.CELL_CHARACTERS, "characters in a cell (is a quote left open?)", line
            ) from error
        raise BadFileError(
            "a quoted cell is not closed properly, so the file may be cut off. Mend the quotes, or export it again.",
            line=line,
        ) from error
    return rows, lines


def _are_separate_rows(spanned: list[str], delimiter: str, row: list[str]) -> bool:
    """Tell rows that stray quotes have joined from one row with a cell of several lines.

    Separate rows each have all the fields, and resemble each other in some column outside the quotes.
    """
    if any(line.count(delimiter) + 1 < len(row) for line in spanned if line.strip()):
        return False
    split = [line.strip("\r\n").split(delimiter) for line in spanned if line.strip()]
    quoted = [position for position, cell in enumerate(row) if "\n" in cell or "\r" in cell]
    outside = [*range(quoted[0]), *range(quoted[-1] + 1 - len(row), 0)]
    return any(_begin_alike(split[0][position], split[-1][position]) for position in outside)


def _begin_alike(first: str, second: str) -> bool:
    """Return whether two cells are one name, or ids with a common stem. Equal numbers would prove nothing."""
    stem = [a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))]
    return any(map(str.isalpha, stem)) and (first == second or len(stem) >= 3)
