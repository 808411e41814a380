"""Delimited text as people and spreadsheets save it: any common encoding, delimiter and line ending."""

import codecs
import csv
import io
import re
import zlib
from itertools import islice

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


def gunzip(content: bytes) -> bytes:
    import gzip

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadFileError(f"the archive is damaged or cut off ({error}). Copy or compress it again.") from error
    limits.check(len(unpacked), limits.FILE_BYTES, "bytes unpacked")
    return unpacked


def read_text(content: bytes, key: str) -> Grid:
    """The rows of a delimited file whose header has a column named `key`."""
    text, notes = _decode(content)
    text = text.removesuffix("\x1a")  # The end-of-file mark of Windows' `copy`.
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise BadFileError("this is binary data, not text. Export the results again as CSV.", line=line)
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS + 1))
    delimiter = _delimiter(text, key)
    try:
        rows, lines = _parse(text, delimiter)
    except BadFileError:
        # Padding after a closing quote is the one departure from CSV that has a single reading.
        rows, lines = _parse(re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text), delimiter)
    return Grid(rows, lines, notes, decimal_comma=delimiter == ";", may_be_cut=not text.endswith(("\n", "\r")))


def _decode(content: bytes) -> tuple[str, list[str]]:
    encoding = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    head = content[:200]
    if not encoding and head.count(0) > len(head) / 3:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding or "utf-8"), []
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        # Valid UTF-8 accents elsewhere mean a damaged or mixed file, not another encoding.
        if not encoding and content.decode(errors="ignore").isascii():
            try:
                return content.decode("cp1252"), ["read as Windows-1252, since it is not UTF-8"]
            except UnicodeDecodeError:
                pass
        raise BadFileError(
            f"this is binary data, or damaged {(encoding or 'utf-8').removesuffix('-sig').upper()} text. "
            "Export the results again as CSV.",
            line=line,
        ) from error


def _delimiter(text: str, key: str) -> str:
    """The delimiter that splits the header into the most columns."""
    head = [line[: limits.CELL_CHARACTERS] for line in islice(io.StringIO(text, newline=""), HEADER_WITHIN_ROWS)]

    def header_width(delimiter: str) -> int:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in head]
        index = find_header(rows, key)
        return 0 if index is None else len(rows[index])

    return max(_DELIMITERS, key=lambda each: (header_width(each), "".join(head).count(each)))


def _parse(text: str, delimiter: str) -> tuple[list[list[str]], list[int]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], 1
    try:
        for row in reader:
            if row:
                limits.check(len(row), limits.COLUMNS, "columns", line)
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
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
