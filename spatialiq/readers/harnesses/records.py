"""One record of any harness, and how its values become a score and attributes."""

import hashlib
import math
import re
import string
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from spatialiq.files.cells import ROUNDING, use_decimal_point
from spatialiq.files.raw_rows import column_name, key_name
from spatialiq.files.spool import Text
from spatialiq.readers.evaluations import Request
from spatialiq.readers.privacy import LONGEST_ATTRIBUTE, RISKY_NAME, are_documents
from spatialiq.readers.rows import NO_REPEAT

HEADLINE = ""  # Among a record's scores, this key has that of the headline metric.
SCORE_FIELDS = (
    *("score", "is_correct", "correct", "hit", "accuracy", "acc", "result"),
    *("MRA:.5:.95:.05", "vci_metric", "overall"),
)
OPTIONS_FIELDS = ("options", "choices", "candidates")
_OPTION_LETTERS = string.ascii_lowercase
_SCORE_NAMES = {*map(column_name, SCORE_FIELDS), "total"}
_PART_OF_A_QUESTION = re.compile(
    r"[a-z]|log|text|ctx.*|goal|(.*_)?(query|hint|options?|choices?|candidates|image|img|video|audio|media|file|filename"
    r"|path|url|context|passage|sentence|premise|hypothesis|problem|caption|explanation|solution|lecture|dir|frame|sol|ending)s?(_?[0-9a-z])?"
)
_ANSWER_NAME = re.compile(r"(.*_)?(pred|prediction|answer|target|gt|truth|response|res)s?(_(?!type).*)?")
_PATH_OR_QUESTION = re.compile(
    r"://|^[/\\]|\.(jpe?g|png|webp|gif|bmp|tiff?|mp4|avi|mov|mkv|webm|wav|mp3)$|[?\uff1f]$", re.I
)
_LONG_MARK = "{long "  # A value that begins like a document is never stored.


class NotAScoreError(ValueError):
    """A metric's values are something other than scores. The message completes "<metric> ..."."""


@dataclass(slots=True)
class Record:
    line: int
    item: str  # This is the harness's id, after the member task's name if the run is a group.
    scores: dict[str, float | None]  # These are keyed by HEADLINE, or by the name of a further metric.
    fields: dict[str, str]
    member: str = ""
    prediction: str | None = None
    truth: str | None = None
    reply: Text | None = None
    repeat: int = NO_REPEAT
    reduced: Mapping[str, float | None] = field(default_factory=dict)  # The harness made these of the item's repeats.
    request: Request = field(default_factory=Request)


def read_score(value: Any) -> float | None:
    """Return a metric's value as a score, or None where the item is not scored. Nothing is clipped or rescaled."""
    if isinstance(value, dict):
        # A text under `result` may be the model's answer, even if it is a number.
        as_text = (as_number(value.get(name)) for name in SCORE_FIELDS if name != "result")
        numbers = chain((value[name] for name in SCORE_FIELDS if is_number(value.get(name))), as_text)
        value = next((number for number in numbers if number is not None), None)
    if isinstance(value, list):
        raise NotAScoreError("is computed over all the items together")
    if isinstance(value, str) and (value := as_number(value)) is None:
        raise NotAScoreError("holds answers, not scores")
    if not is_number(value):
        return None
    if not -ROUNDING <= value <= 1 + ROUNDING:
        raise NotAScoreError("is not from 0 to 1")
    return min(max(float(value), 0.0), 1.0)


def is_number(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and not math.isnan(value))


def as_number(value: Any) -> float | None:
    """Return a total or a setting if it is a finite number. Some are written as text."""
    with suppress(ValueError, TypeError, OverflowError):
        number = float(
            use_decimal_point(unicodedata.normalize("NFKC", value).strip()) if isinstance(value, str) else value
        )
        return number if math.isfinite(number) else None
    return None


def as_count(value: Any) -> int | None:
    return int(number) if (number := as_number(value)) is not None and 0 <= number < 2**62 else None


def read_fields(values: Any) -> dict[str, str]:
    """Return an object's scalars as text, and its number of options. A long text is kept only as a hash."""
    if not (values and isinstance(values, dict)):
        return {}
    named = {key_name(name): value for name, value in values.items()}
    fields = {
        name: text if len(text) <= LONGEST_ATTRIBUTE else _LONG_MARK + hash_text(text)
        for name, value in named.items()
        if (isinstance(value, str) or is_number(value)) and (text := str(value).strip())
    }
    listed = (len(named[name]) for name in OPTIONS_FIELDS if isinstance(named.get(name), list | dict))
    lettered = next((at for at, letter in enumerate(_OPTION_LETTERS) if letter not in fields), len(_OPTION_LETTERS))
    n_options = next(listed, 0) or lettered
    return fields | ({"n_options": str(n_options)} if n_options > 1 else {})


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def as_id(value: Any) -> str:
    """An id that is the path of an image is kept only as its hash. Pandas may have written 4 as 4.0."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return hash_text(text) if _PATH_OR_QUESTION.search(text) else text


def choose_attributes(records: Sequence[Record], wanted: Collection[str]) -> list[str]:
    """Return the fields that describe an item and give away nothing of its question. The `wanted` ones always do."""
    names = sorted({name for record in records for name in record.fields} - {"cluster"})
    return [name for name in names if name in wanted or _is_a_label(name, list_values(records, name))]


def list_values(records: Sequence[Record], name: str) -> list[str]:
    return [record.fields[name] for record in records if name in record.fields]


def _is_a_label(name: str, values: list[str]) -> bool:
    if name in _SCORE_NAMES or RISKY_NAME.search(name):
        return False
    if _PART_OF_A_QUESTION.fullmatch(name) or _ANSWER_NAME.fullmatch(name):
        return False
    distinct = set(values)
    # Sentences that seldom recur are a question under a name that we do not know.
    are_sentences = len(distinct) > len(values) / 2 and any(value.count(" ") >= 3 for value in distinct)
    return not (are_sentences or are_documents(distinct) or any(map(_PATH_OR_QUESTION.search, distinct)))
