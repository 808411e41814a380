"""A first look at a file, by which readers recognise it."""

import gzip
import json
import re
from collections import deque
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from spatialiq.files import parquet, workbooks
from spatialiq.files.content import File, hash_file, open_unpacked, read_blocks, read_content
from spatialiq.files.delimited import DELIMITERS, split_leniently
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, column_name
from spatialiq.files.records import JsonObject, read_records
from spatialiq.files.text import detect_encoding

_TEXT_TABLES = (".csv.gz", ".tsv.gz", ".csv", ".tsv")
TABLE_EXTENSIONS = (*_TEXT_TABLES, ".xlsx", ".parquet")
JSON_LINES_EXTENSIONS = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
JSON_EXTENSIONS = (*JSON_LINES_EXTENSIONS, ".json")
_HEAD_BYTES = 200_000


class FileProbe:
    """Each property reads as little as it can, and only when a reader asks for it."""

    def __init__(self, path: Path, *, whatever_extension: bool = False) -> None:
        self.path = path
        self._whatever_extension = whatever_extension

    def has_extension(self, *extensions: str) -> bool:
        return self.path.name.lower().endswith(extensions)

    @cached_property
    def file(self) -> File:
        return hash_file(self.path)

    @cached_property
    def is_json(self) -> bool:
        return bool(re.match(r'\s*(\[\s*)?\{\s*"', self._head_text))

    @property
    def first_record(self) -> JsonObject:
        return self._early_records[0] if self._early_records else {}

    @cached_property
    def keys(self) -> set[str]:
        """The keys of the first JSON record. If that is damaged, they are any that the file's start shows."""
        is_meant_as_records = self._whatever_extension or self.has_extension(*JSON_LINES_EXTENSIONS)
        if self.first_record or not is_meant_as_records or not self._may_hold_records:
            return set(self.first_record)
        return self.early_keys

    @cached_property
    def early_keys(self) -> set[str]:
        """Whatever looks like a JSON key in the file's start, at any depth."""
        return set(re.findall(r'"([^"\\]{1,200})" ?:', self._head_text))

    def mentions(self, *keys: str) -> bool:
        """Return whether the file's start is JSON that has all these keys, at any depth."""
        return self.is_json and all(f'"{key}"' in self._head_text for key in keys)

    def has_columns(self, *names: str) -> bool:
        """Return whether a table's header, or the fields of JSON records, include all these names."""
        return any(header.issuperset(names) for header in self.possible_headers)

    @cached_property
    def possible_headers(self) -> list[set[str]]:
        if self.keys:  # A record may leave out what is blank, so later ones count too.
            return [set(map(column_name, self.keys.union(*self._early_records)))]
        return [set(row) for row in self.early_rows]

    @cached_property
    def early_rows(self) -> list[list[str]]:
        """The rows of a table that could be its header, spelled as names of columns."""
        if self._whatever_extension or self.has_extension(*TABLE_EXTENSIONS):
            with suppress(BadFileError):
                return [list(map(column_name, row)) for row in self._read_early_rows()]
        return []

    def check_readable(self) -> None:
        """Refuse a file that is empty, damaged or too large, which must not pass for one of an unknown kind."""
        with open_unpacked(self.path) as stream:
            if isinstance(stream, gzip.GzipFile):
                deque(read_blocks(stream, self.path), maxlen=0)
        if not self._head_text.strip("\ufeff \t\r\n"):
            raise BadFileError("the file is empty. Write the results again, or delete it.")
        if self.has_extension(*JSON_LINES_EXTENSIONS):
            next(read_records(self.path), None)
        elif self.head.startswith((workbooks.SIGNATURE, parquet.SIGNATURE)):
            self._read_early_rows()
        elif "\0" in self._head_text.partition("\n")[0] or not (self.early_rows or self.has_extension(*_TEXT_TABLES)):
            raise BadFileError("it is damaged, or is not the kind of file that its name says. Write it again.")

    def _read_early_rows(self) -> list[list[str]]:
        if self.head.startswith(workbooks.SIGNATURE):
            return workbooks.read_early_rows(read_content(self.path))
        if self.head.startswith(parquet.SIGNATURE):
            return [parquet.read_header(self.path)]
        lines = self._head_text.splitlines()[:HEADER_WITHIN_ROWS]
        return [split_leniently(line, delimiter) for line in lines for delimiter in DELIMITERS if delimiter in line]

    @cached_property
    def _may_hold_records(self) -> bool:
        if self.has_extension(*JSON_LINES_EXTENSIONS):
            return True
        is_worth_a_look = self._whatever_extension or self.has_extension(".json")
        return is_worth_a_look and self._head_text.lstrip().startswith(("{", "["))

    @cached_property
    def _early_records(self) -> list[JsonObject]:
        found: list[JsonObject] = []
        # A result tree has thousands of other JSON files, so one whose first record is huge is not worth parsing.
        if self._may_hold_records and (self.has_extension(*JSON_LINES_EXTENSIONS) or self._head_has_a_record()):
            with suppress(BadFileError):
                found.extend(record for _, record in islice(read_records(self.path, _HEAD_BYTES), HEADER_WITHIN_ROWS))
        return found

    def _head_has_a_record(self) -> bool:
        with suppress(ValueError, RecursionError):
            return bool(json.JSONDecoder().raw_decode(self._head_text, self._head_text.index("{")))
        return False

    @cached_property
    def head(self) -> bytes:
        """The start of the file, or as much of it as can be unpacked."""
        head = b""
        with suppress(BadFileError), open_unpacked(self.path) as stream:
            while len(head) < _HEAD_BYTES and (more := stream.read1(_HEAD_BYTES - len(head))):
                head += more
        return head

    @cached_property
    def _head_text(self) -> str:
        return self.head.decode(detect_encoding(self.head), errors="replace")
