"""Turning bytes into text."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

from spatialiq.files import limits
from spatialiq.files.content import Stream, open_unpacked
from spatialiq.files.errors import BadFileError

WINDOWS_1252 = "cp1252"
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    WINDOWS_1252,
]
# A reply that was cut inside an emoji holds half a surrogate pair, which says nothing of the file's encoding.
_HALF_A_PAIR = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")


def detect_encoding(content: bytes) -> str:
    """Return the name of Python's codec. Content that fits no encoding is left for a strict UTF-8 decode to judge."""
    detected = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )
    return "utf-8" if detected["encoding"] in (None, "ascii") else str(detected["encoding"])


def decode(content: bytes) -> str:
    try:
        return content.decode(detect_encoding(content))
    except UnicodeDecodeError as error:
        raise _decoding_error(error, 1) from error


class TextFile:
    """An open file of text in any common encoding. It counts the lines, for the place of a fault."""

    def __init__(self, path: Path, text: io.TextIOWrapper) -> None:
        self._n_packed = path.stat().st_size
        self._text = text
        self._n_characters = 0
        self._line = 1
        self.encoding = text.encoding

    def read_line(self) -> str:
        """Return the next line, or only its next piece if it is longer than a batch."""
        return self._read(self._text.readline)

    def read_batch(self) -> str:
        """Return about a batch of whole lines."""
        pieces = [self._read(self._text.read)]
        is_more = len(pieces[0]) == limits.BATCH_CHARACTERS
        while is_more and (piece := self.read_line()):
            pieces.append(piece)
            limits.check(sum(map(len, pieces)), limits.WHOLE_BYTES, "characters in a line", self._line)
            is_more = not piece.endswith(("\n", "\r"))
        return "".join(pieces)

    def _read(self, read: Callable[[int], str]) -> str:
        try:
            text = read(limits.BATCH_CHARACTERS)
        except UnicodeDecodeError as error:
            raise _decoding_error(error, self._line) from error
        self._n_characters += len(text)
        self._line += text.count("\n")
        if self._n_characters > limits.SMALL_UNPACKED_BYTES:
            limits.check_unpacked(self._n_characters, self._n_packed)
        return text


@contextmanager
def open_text(path: Path, *, newline: str | None = None, bytes_to_detect: int = 0) -> Iterator[TextFile]:
    """With `bytes_to_detect`, only that much of the file's start is looked at for its encoding."""
    with open_unpacked(path) as stream:
        sample = _read_lines(stream, bytes_to_detect) if bytes_to_detect else _find_sample(stream, path)
        encoding = detect_encoding(_HALF_A_PAIR.sub(b"", sample))
        stream.seek(0)
        with io.TextIOWrapper(stream, encoding, errors="surrogatepass", newline=newline) as text:
            yield TextFile(path, text)


def _find_sample(stream: Stream, path: Path) -> bytes:
    """Return the file's first stretch that can tell its encoding. Plain ASCII cannot, however much of it there is."""
    while (sample := _read_lines(stream, limits.BATCH_CHARACTERS)) and sample.isascii() and b"\0" not in sample:
        limits.check_unpacked(stream.tell(), path.stat().st_size)
    return sample + _read_lines(stream, limits.SAMPLE_BYTES)


def _read_lines(stream: Stream, size: int) -> bytes:
    return stream.read(size) + stream.readline(size)


def read_text(path: Path) -> str:
    """Return a small file that someone typed, with any line ending as a newline."""
    with open_text(path) as text:
        content = text.read_batch()
        limits.check(len(content), limits.BATCH_CHARACTERS - 1, "characters")
    return content


def _decoding_error(error: UnicodeDecodeError, first_line: int) -> BadFileError:
    """Explain a failed decode of some bytes that begin on `first_line`."""
    return BadFileError(
        f"this is binary data, or damaged {error.encoding.upper()} text. Save it again as UTF-8.",
        line=first_line + error.object.count(b"\n", 0, error.start),
    )
