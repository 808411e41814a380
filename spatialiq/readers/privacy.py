"""Which of a file's other columns may be stored as attributes of its items."""

import re
from collections.abc import Iterable

RISKY_NAME = re.compile(
    r"key|token|secret|password|auth|config|args|prompt|question(?!_?(id|type))|instruct|input|messag"
)
LONGEST_ATTRIBUTE = 100  # A label has fewer characters than this, and a prompt or an image has more.


def are_documents(values: Iterable[str]) -> bool:
    return any(len(value) > LONGEST_ATTRIBUTE or value.startswith(("{", "[")) for value in values)
