"""A first look at a file, for readers to recognise it by. Nothing here refuses a file for its content."""

import re
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from spatialiq.ingest import binary, limits, records, text
from spatialiq.ingest.grid import HEADER_WITHIN_ROWS, column_name
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.shape import EXTENSIONS

JSON_LINES = (".jsonl", ".jsonl.gz", ".ndjson")
_HEAD_BYTES = 200_000


class Sample:
    def __init__(self, path: Path, *, is_named: bool) -> None:
        self.path = path
        self._name = path.name.lower()
        self._is_named = is_named  # The user means it to load, whatever its extension.

    @cached_property
    def content(self) -> bytes:
        return read_file(self.path)

    @cached_property
    def first_record(self) -> records.JsonObject:
        with suppress(BadFileError):
            return next(records.records(self._json), (0, {}))[1]
        return {}

    @cached_property
    def keys(self) -> set[str]:
        """Those of the first JSON record. If that is damaged, any that the start of a JSON Lines file shows."""
        if self.first_record or not (self._is_named or self._name.endswith(JSON_LINES)):
            return set(self.first_record)
        return set(re.findall(r'"(\w+)" ?:', self._json[:_HEAD_BYTES]))

    @cached_property
    def columns(self) -> list[set[str]]:
        """The names in each early row of a table, one of which is its header."""
        if self.keys or not (self._is_named or self._name.endswith(EXTENSIONS)):
            return []
        with suppress(BadFileError):
            content = text.unpacked(self.content)
            if content.startswith((b"PK\x03\x04", b"PAR1")):
                rows = binary.early_rows(content)
            else:
                lines = _leniently(content[:_HEAD_BYTES]).splitlines()[:HEADER_WITHIN_ROWS]
                rows = [re.split(r"[,;\t|]", line.replace('"', "")) for line in lines]
            return [set(map(column_name, row)) for row in rows]
        return []

    def has_columns(self, *names: str) -> bool:
        """As a table, or as JSON records."""
        return any(found.issuperset(names) for found in [self._fields, *self.columns])

    @cached_property
    def _fields(self) -> set[str]:
        keys = set(self.keys)
        with suppress(BadFileError):  # A record may leave out what is blank.
            for _, record in islice(records.records(self._json), HEADER_WITHIN_ROWS):
                keys |= record.keys()
        return set(map(column_name, keys))

    @cached_property
    def _json(self) -> str:
        if self._name.endswith(JSON_LINES):
            with suppress(BadFileError):
                return records.decoded(self.content)
        elif not (self._is_named or self._name.endswith(".json")):
            return ""
        # A result tree has thousands of other JSON files, so only their heads are read.
        with suppress(OSError), self.path.open("rb") as file:
            head = _leniently(file.read(_HEAD_BYTES))
            return head if head.lstrip().startswith(("{", "[")) else ""
        return ""

    def check_readable(self) -> None:
        """A JSON Lines file that cannot be read must not pass for one of an unknown kind."""
        if self._name.endswith(JSON_LINES):
            next(records.records(records.decoded(self.content)), None)


def looks_like_json(content: bytes) -> bool:
    head = text.unpacked(content)[:400]
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', _leniently(head)))


def _leniently(head: bytes) -> str:
    return head.decode(text.marked_encoding(head) or "utf-8", errors="replace")


def read_file(path: Path) -> bytes:
    try:
        str(path).encode()
    except UnicodeEncodeError as error:
        raise BadFileError("its path is not valid UTF-8. Rename it.") from error
    if not path.is_file():
        raise BadFileError("it is a broken link, or not a regular file. Mend or delete it.")
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise BadFileError(f"it cannot be read: {error.strerror}.") from error
