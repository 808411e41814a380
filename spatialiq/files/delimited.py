"""Delimited text as people and spreadsheets save it, with any common delimiter and line ending."""

import csv
import io
import re
from itertools import takewhile
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, RawRows, find_header
from spatialiq.files.text import WINDOWS_1252, decode, detect_encoding

DELIMITERS = ",;\t|"


def read_delimited(content: bytes, key: str) -> RawRows:
    """Return the rows of a file whose header has a column named `key`."""
    encoding = detect_encoding(content)
    text = decode(content, encoding).removesuffix("\x1a")  # Windows' `copy` ends a file with this mark.
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise BadFileError("this is binary data, not text. Export the results again as CSV.", line=line)
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS + 1))
    text = text.replace("\n\ufeff", "\n")  # `cat` leaves each part's byte-order mark.
    limits.check(max(text.count("\n"), text.count("\r")), limits.LINES, "lines")
    text_lines = io.StringIO(text, newline="").readlines()
    delimiter, header_at = _find_delimiter_and_header(text_lines, key)
    # Titles are free text, which need not be good CSV.
    titles = [split_leniently(line, delimiter) for line in text_lines[:header_at]]
    rows, lines = _parse_with_repairs(text_lines[header_at:], delimiter, header_at + 1)
    is_windows_text = encoding == WINDOWS_1252 and not text.isascii()
    return RawRows(
        titles + rows,
        [*range(1, header_at + 1), *lines],
        notes=["read as Windows-1252, since it is not UTF-8"] if is_windows_text else [],
        has_decimal_commas=delimiter == ";",
        lacks_final_newline=not text.endswith(("\n", "\r")),
    )


def split_leniently(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: limits.CELL_CHARACTERS]], delimiter=delimiter, skipinitialspace=True), [])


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
    reader = csv.reader(text_lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], first_line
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
    split = [line.strip("\r\n").split(delimiter) for line in spanned if line.strip()]
    if any(len(fields) < len(row) for fields in split):
        return False
    quoted = [position for position, cell in enumerate(row) if "\n" in cell or "\r" in cell]
    outside = [*range(quoted[0]), *range(quoted[-1] + 1 - len(row), 0)]
    return any(_begin_alike(split[0][position], split[-1][position]) for position in outside)


def _begin_alike(first: str, second: str) -> bool:
    """Return whether two cells are one name, or ids with a common stem. Equal numbers would prove nothing."""
    stem = [a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))]
    return any(map(str.isalpha, stem)) and (first == second or len(stem) >= 3)
