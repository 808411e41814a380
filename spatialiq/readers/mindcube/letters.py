"""The letter that MindCube's own scorer takes from a reply."""

import re

_LONE = r"\b([A-E])\b"
_IN_TAG = (r"[Mm]y answer is ([A-E])", r"[Tt]he answer is ([A-E])", _LONE)
_ANYWHERE = (
    r"(?:\n|^)(?:Answer: )?([A-E])(?:\s|$)",
    r'[*"]([A-E])[*"]',
    r"\bAnswer:?\s*([A-E])\b",
    r"[Mm]y answer is ([A-E])",
    r"answer is ([A-E])",
)


def extract_letter(reply: str | None) -> tuple[str | None, dict[str, str | None]]:
    """Return the letter, and attributes that give any reason to doubt it."""
    match = _find_deciding_match(reply or "")
    doubts = {"is_error": "true" if reply and reply.startswith("Error") else None}
    return (match[1], doubts | {"letter_from": _describe_accident(match)}) if match else (None, doubts)


def _find_deciding_match(reply: str) -> re.Match[str] | None:
    """The first rule that matches decides, by its last match."""
    tag = re.search(r"<Answer>([^<]*)", reply)
    rules = [
        (r"([A-E])\.", reply),
        *((pattern, tag[1]) for pattern in _IN_TAG if tag),
        *((pattern, reply) for pattern in _ANYWHERE),
    ]
    for pattern, text in rules:
        if matches := list(re.finditer(pattern, text)):
            return matches[-1]
    return next(filter(None, (re.search(_LONE, line) for line in reversed(reply.split("\n")))), None)


def _describe_accident(match: re.Match[str]) -> str | None:
    """Return the words that the letter came from, if it is part of one, or looks like the article."""
    before, after = match.string[: match.start(1)][-20:], match.string[match.end(1) :][:20]
    is_article = match[1] == "A" and re.match(r" (?!is\b|and\b|or\b|because\b)[a-z]", after)
    if not (before[-1:].isalnum() or after[:1].isalnum() or is_article):
        return None
    return "".join([re.split(r"\W", before)[-1], match[1], *re.findall(r"^ ?\w+", after)])
