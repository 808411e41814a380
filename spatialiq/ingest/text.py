"""Delimited text as people and spreadsheets save it: any common encoding, delimiter and line ending."""

import codecs
import csv
import io
import re
import zlib
from typing import Any

from spatialiq.ingest import limits
from spatialiq.ingest.grid import HEADER_WITHIN_ROWS, Grid, find_header
from spatialiq.ingest.refusal import BadFileError

_DELIMITERS = ",;\t|"
# UTF-32's marks begin with UTF-16's, so they come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Leaves out the single pairs that Windows-1252 text forms by accident, such as ß before a closing quote.
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}|(?:[\xc4-\xdf][\x80-\xbf]){2}")


def unpacked(content: bytes) -> bytes:
    """The content of a gzip file, or any other file as it is."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    import gzip

    try:
        inside = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadFileError(f"the archive is damaged or cut off ({error}). Copy or compress it again.") from error
    limits.check(len(inside), limits.FILE_BYTES, "bytes unpacked")
    return inside


def read_text(content: bytes, key: str) -> Grid:
    """The rows of a delimited file whose header has a column named `key`."""
    text, notes = decode(content)
    text = text.removesuffix("\x1a")  # The end-of-file mark of Windows' `copy`.
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise BadFileError("this is binary data, not text. Export the results again as CSV.", line=line)
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS + 1))
    text = text.replace("\n\ufeff", "\n")  # `cat` leaves each part's byte-order mark.
    if len(text) > limits.LINES:  # A shorter text cannot have too many, and counting takes time.
        limits.check(max(text.count("\n"), text.count("\r")), limits.LINES, "lines")
    physical = _lines(text)
    delimiter, header_at = _find_header(physical, key)
    # Titles are free text, which need not be good CSV.
    titles = [_split_leniently(line, delimiter) for line in physical[:header_at]]
    rows, lines = _parse_somehow(physical[header_at:], delimiter, header_at + 1)
    return Grid(
        titles + rows,
        [*range(1, header_at + 1), *lines],
        notes,
        decimal_comma=delimiter == ";",
        may_be_cut=not text.endswith(("\n", "\r")),
    )


def marked_encoding(content: bytes) -> str | None:
    """The encoding that a byte-order mark, or a pattern of zeros, gives away."""
    encoding = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    head = content[:200]
    if not encoding and head.count(0) > len(head) / 3:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return encoding


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and notes on how it was read."""
    encoding = marked_encoding(content)
    try:
        return content.decode(encoding or "utf-8"), []
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        # Valid UTF-8 accents elsewhere mean a damaged or mixed file, not another encoding.
        if not encoding and not _UTF8_LETTER.search(content):
            try:
                return content.decode("cp1252"), ["read as Windows-1252, since it is not UTF-8"]
            except UnicodeDecodeError:
                pass
        raise BadFileError(
            f"this is binary data, or damaged {(encoding or 'utf-8').removesuffix('-sig').upper()} text. "
            "Export the results again as text.",
            line=line,
        ) from error


def _lines(text: str) -> list[str]:
    """`splitlines` is quicker, but also breaks at characters that do not end a row."""
    if any(character in text for character in "\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        return io.StringIO(text, newline="").readlines()
    return text.splitlines(keepends=True)


def _find_header(physical: list[str], key: str) -> tuple[str, int]:
    """The delimiter that splits the header into the most columns, and the index of the header's line."""
    head = physical[:HEADER_WITHIN_ROWS]
    joined, found = "".join(head), []
    for delimiter in [each for each in _DELIMITERS if each == "," or each in joined]:
        rows = [_split_leniently(line, delimiter) for line in head]
        index = find_header(rows, key)
        found.append((0 if index is None else len(rows[index]), joined.count(delimiter), delimiter, index or 0))
    return max(found, key=lambda each: each[:2])[2:]


def _split_leniently(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: limits.CELL_CHARACTERS]], delimiter=delimiter, skipinitialspace=True), [])


def _parse_somehow(physical: list[str], delimiter: str, first_line: int) -> tuple[list[list[str]], list[int]]:
    """As CSV, or else with one of the two departures from it that have a single reading."""
    try:
        return _parse(physical, delimiter, first_line, csv.QUOTE_MINIMAL)
    except BadFileError:
        if delimiter == "\t" and '"' not in physical[0]:  # Joined with tabs by a script, so quotes are just text.
            return _parse(physical, delimiter, first_line, csv.QUOTE_NONE)
        unpadded = [re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', line) for line in physical]
        return _parse(unpadded, delimiter, first_line, csv.QUOTE_MINIMAL)


def _parse(physical: list[str], delimiter: str, first_line: int, quoting: Any) -> tuple[list[list[str]], list[int]]:
    if rows := _split_plainly(physical, delimiter):
        return rows, list(range(first_line, first_line + len(rows)))
    reader = csv.reader(physical, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], first_line
    try:
        for row in reader:
            spanned = physical[line - first_line : reader.line_num]
            if len(spanned) > 1 and _are_whole_rows(spanned, delimiter, len(row)):
                raise BadFileError(
                    f"a quote opened here swallows the rows up to line {line + len(spanned) - 1}. "
                    "Delete the stray quotes, or write the file with a CSV library.",
                    line=line,
                )
            if row:
                limits.check(len(row), limits.COLUMNS, "columns", line)
                rows.append(row)
                lines.append(line)
            line = reader.line_num + first_line
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.exceeded(
                limits.CELL_CHARACTERS, "characters in a cell (is a quote left open?)", line
            ) from error
        raise BadFileError(
            "a quoted cell is not closed properly, so the file may be cut off. Mend the quotes, or export it again.",
            line=line,
        ) from error
    return rows, lines


def _split_plainly(physical: list[str], delimiter: str) -> list[list[str]]:
    """What `csv` would give, but sooner, for the usual file with nothing to interpret or refuse. Otherwise nothing."""
    text = "".join(physical)
    if '"' in text or " " in text or max(map(len, physical), default=0) > limits.CELL_CHARACTERS:
        return []
    rows = [line.rstrip("\r\n").split(delimiter) for line in physical]
    return rows if all(1 < width <= limits.COLUMNS for width in set(map(len, rows))) else []


def _are_whole_rows(physical: list[str], delimiter: str, width: int) -> bool:
    """Whether each line has a row's fields, and the last names a scene. A reply of several lines does not."""
    are_wide = all(line.count(delimiter) >= width - 1 for line in physical if line.strip())
    return are_wide and bool(re.search(r"\w[/\\]\w", physical[-1]))
