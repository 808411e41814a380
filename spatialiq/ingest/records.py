"""JSON and JSON Lines as records, each with the line that it starts on."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from spatialiq.ingest import limits, text
from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import quote

JsonObject = dict[str, Any]

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s\ufeff\x1a]*")
_LARGEST_SCORE = 1e6  # Beyond this, `macros.score_sum` would overflow.


def decoded(content: bytes) -> str:
    return text.decode(text.unpacked(content))[0]


def records(document: str) -> Iterator[tuple[int, JsonObject]]:
    """Objects one after another, as in JSON Lines, or in one list."""
    document = document.replace("\r\n", "\n").replace("\r", "\n")
    position = _skip(document, 0)
    is_list = document.startswith("[", position)
    position = _skip(document, position + is_list)
    line, counted = 1, 0
    while position < len(document) and not (is_list and document[position] == "]"):
        line, counted = line + document.count("\n", counted, position), position
        value, position = _next_value(document, position, line, is_list)
        if not isinstance(value, dict):
            raise BadFileError("this is not a JSON object. Write one record to a line.", line=line)
        yield line, value
        position = _skip(document, position)
        if is_list and document.startswith(",", position):
            position = _skip(document, position + 1)
    if is_list and (position == len(document) or _skip(document, position + 1) < len(document)):
        raise BadFileError("the list is not closed, or has text after it. The file may be cut off.", line=line)


def _skip(document: str, position: int) -> int:
    match = _BETWEEN.match(document, position)
    return match.end() if match else position


def _next_value(document: str, position: int, line: int, is_list: bool) -> tuple[Any, int]:
    if not is_list:
        end = document.find("\n", position)
        limits.check((len(document) if end < 0 else end) - position, limits.JSON_LINE, "characters in a line", line)
    try:
        return _DECODER.raw_decode(document, position)
    except RecursionError as error:
        raise BadFileError("the JSON is nested too deeply to be a result.", line=line) from error
    except ValueError as error:
        reason = getattr(error, "msg", "a number is too long").removesuffix(" at").removesuffix(" starting")
        reason = "a text is not closed" if "control character" in reason else reason
        # In a record that is spread over many lines, the fault's own line is the one to look at.
        is_spread = document[position + 1 : position + 2] == "\n"
        raise BadFileError(
            f"the JSON is cut off or malformed ({reason[0].lower()}{reason[1:]}). Mend the line, or delete it.",
            line=getattr(error, "lineno", line) if is_spread else line,
        ) from error


def field(record: JsonObject, name: str, kind: Any, line: int | None) -> Any:
    """A field that the format requires."""
    if name not in record:
        raise BadFileError(f"the record has no {name}. Is it from another kind of file?", line=line)
    if not isinstance(record[name], kind):
        raise BadFileError(f"{name} has the wrong form: {quote(as_text(record[name]) or 'null', 60)}.", line=line)
    return record[name]


def as_score(value: Any, line: int | None) -> float:
    """A stored score as it is, even outside 0 to 1, which `check` reports."""
    if not isinstance(value, int | float) or abs(value) > _LARGEST_SCORE or math.isnan(value):
        raise BadFileError(f"the score {quote(as_text(value) or 'null', 60)} is not a usable number.", line=line)
    return float(value)


def as_text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
