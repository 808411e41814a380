"""Turning bytes into text."""

import io
from pathlib import Path

import chardet

from spatialiq.files.content import read_content
from spatialiq.files.errors import BadFileError

WINDOWS_1252 = "cp1252"
_ENCODINGS = [
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    WINDOWS_1252,
]


def detect_encoding(content: bytes) -> str:
    """Return the name of Python's codec. Content that fits no encoding is left for a strict UTF-8 decode to judge."""
    detected = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )
    return detected["encoding"] or "utf-8"


def decode(content: bytes, encoding: str | None = None) -> str:
    try:
        return content.decode(encoding or detect_encoding(content))
    except UnicodeDecodeError as error:
        raise decoding_error(error) from error


def read_text(path: Path) -> str:
    """Return a small file that someone typed, with any line ending as a newline."""
    return io.StringIO(decode(read_content(path)), newline=None).read()


def decoding_error(error: UnicodeDecodeError, first_line: int = 1) -> BadFileError:
    """Explain a failed decode of some bytes that begin on `first_line`."""
    return BadFileError(
        f"this is binary data, or damaged {error.encoding.upper()} text. Save it again as UTF-8.",
        line=first_line + error.object.count(b"\n", 0, error.start),
    )
