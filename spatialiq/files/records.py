"""JSON and JSON Lines as a stream of records, each with the line that it starts on."""

import json
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.text import TextFile, open_text
from spatialiq.phrases import quote

JsonObject = dict[str, Any]

_DECODER = json.JSONDecoder()
_CONTENT = re.compile(r"[^\s\ufeff\x1a]")  # Joining files can leave byte-order and end-of-file marks between records.


def read_records(path: Path, bytes_to_detect: int = 0) -> Iterator[tuple[int, JsonObject]]:
    """Yield the objects of a file that has one after another, as JSON Lines does, or has them in one list."""
    with open_text(path, bytes_to_detect=bytes_to_detect) as file:
        cursor = _Cursor(file)
        is_list = cursor.skip("[")
        for n_records in count(1):
            if cursor.peek() == "" or (is_list and cursor.peek() == "]"):
                break
            line = cursor.line
            limits.check(n_records, limits.ROWS, "records", line)
            value = cursor.take_value()
            if not isinstance(value, dict):
                raise BadFileError("this is not a JSON object. Write one record to a line.", line=line)
            yield line, value
            if is_list:
                cursor.skip(",")
        if is_list and (not cursor.skip("]") or cursor.peek()):
            raise BadFileError(
                "the list is not closed, or has text after it. The file may be cut off.", line=cursor.line
            )


def read_object(path: Path) -> JsonObject:
    """Return the content of a file that is one JSON object."""
    with BadFileError.in_file(path):
        found = [record for _, record in islice(read_records(path), 2)]
        if len(found) != 1:
            raise BadFileError("it should be one JSON object, and is empty or has several. Write it again.")
    return found[0]


def require_field(record: JsonObject, name: str, kind: Any, line: int | None) -> Any:
    if name not in record:
        raise BadFileError(f"the record has no {name}. Is it from another kind of file?", line=line)
    if not isinstance(record[name], kind):
        raise BadFileError(f"{name} has the wrong form: {quote(as_text(record[name]) or 'null', 60)}.", line=line)
    return record[name]


def as_text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class _Cursor:
    """A place in a JSON file. It holds only the lines that the value being parsed needs."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._text = ""
        self._position = 0
        self.line = 1

    def peek(self) -> str:
        """Move to the next character that is not white space, and return it. At the end, return an empty text."""
        while not (match := _CONTENT.search(self._text, self._position)):
            self._move_to(len(self._text))
            if not self._read_more():
                return ""
        self._move_to(match.start())
        return match[0]

    def skip(self, character: str) -> bool:
        """Pass over this character if it comes next, and return whether it did."""
        if self.peek() != character:
            return False
        self._position += 1
        return True

    def _measure_line(self) -> int:
        """Return the number of characters from here to the end of the line."""
        end = self._text.find("\n", self._position)
        return (len(self._text) if end < 0 else end) - self._position

    def take_value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
            except RecursionError as error:
                raise BadFileError("the JSON is nested too deeply to be a result.", line=self.line) from error
            except json.JSONDecodeError as error:
                # After a whole line, a value that only goes on further fails at the very end.
                is_malformed = error.pos < len(self._text) and self._text.endswith("\n")
                if is_malformed or not self._read_more():
                    raise self._syntax_error(error) from error
            except ValueError as error:
                raise BadFileError("a number is too long. Mend the line, or delete it.", line=self.line) from error
            else:
                limits.check(end - self._position, limits.WHOLE_BYTES, "characters in a record", self.line)
                self._move_to(end)
                return value

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        """Double the text that is still to be parsed, so that a long value is tried only a few times."""
        kept = self._text[self._position :]
        limits.check(len(kept), limits.WHOLE_BYTES, "characters in a record", self.line)
        added, n_added = [], 0
        while n_added <= len(kept) and (line := self._file.read_line()):
            added.append(line)
            n_added += len(line)
        if added:
            self._text, self._position = kept + "".join(added), 0
        return bool(added)

    def _syntax_error(self, error: json.JSONDecodeError) -> BadFileError:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        reason = "a text is not closed" if "control character" in reason else reason
        # In a record that is spread over many lines, the fault's own line is the one to look at.
        is_spread = self._measure_line() == 1
        return BadFileError(
            f"the JSON is cut off or malformed ({reason[0].lower()}{reason[1:]}). Mend the line, or delete it.",
            line=self.line + self._text.count("\n", self._position, error.pos) if is_spread else self.line,
        )
