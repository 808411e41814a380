"""Taking out of a cell what must never be stored."""

import re

# This matches a data URL, the opening bytes of a PNG or JPEG, or any long run of base64.
_EMBEDDED = re.compile(
    r"data:[\w/+.-]{1,60};base64,[\w+/=-]*"
    r"|(?:iVBORw0KGg|/9j/4A)[\w+/=]*"
    r"|(?<![\w+/])(?=[\w+/]{0,200}[0-9+/])[A-Za-z0-9+/]{2000,}=*"
)
# Error messages from an API often repeat the key that they were called with.
_SECRET = re.compile(r"\b(?:sk-|AIza|hf_)[\w-]{20,}|(?:(?<=key=)|(?<=token=)|(?<=Bearer ))[\w.-]{16,}")
# Those patterns are slow, so only a text with one of these marks, or with a very long word, is searched.
_EMBEDDED_MARKS = (";base64,", "iVBORw0KGg", "/9j/4A")
_SECRET_MARKS = ("sk-", "AIza", "hf_", "key=", "token=", "Bearer ")
_SHORTEST_RUN = 2000


def redact(text: str) -> str:
    if any(map(text.__contains__, _EMBEDDED_MARKS)) or (len(text) >= _SHORTEST_RUN and _may_have_a_long_word(text)):
        text = _EMBEDDED.sub("(embedded data removed)", text)
    if any(map(text.__contains__, _SECRET_MARKS)):
        text = _SECRET.sub("(secret removed)", text)
    return make_encodable(text)


def _may_have_a_long_word(text: str) -> bool:
    """Cut into pieces of half its length, a text with such a word has a whole piece without a space."""
    size = _SHORTEST_RUN // 2
    return any(" " not in text[start : start + size] for start in range(0, len(text) - size + 1, size))


def make_encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def make_all_encodable(texts: list[str]) -> list[str]:
    return texts if all(map(str.isascii, texts)) else list(map(make_encodable, texts))
