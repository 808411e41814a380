"""Keeping the long texts of a huge file on disk until they are stored, so that they are never all in memory."""

import tempfile
import weakref
from typing import IO

_SHORTEST = 200  # A shorter text takes about as much memory as its stand-in would.
_CHARACTERS_IN_MEMORY = 30_000_000


class Spool:
    def __init__(self) -> None:
        self._n_characters = 0
        self._file: IO[bytes] | None = None
        self._end = 0

    def keep(self, text: str) -> "Text":
        """Return the text itself while there is room for it, and a stand-in after that."""
        if len(text) < _SHORTEST:
            return text
        self._n_characters += len(text)
        if self._n_characters <= _CHARACTERS_IN_MEMORY:
            return text
        if self._file is None:
            self._file = tempfile.TemporaryFile(prefix="spatialiq-")  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        if self._file.tell() != self._end:
            self._file.seek(self._end)
        start = self._end
        self._end += self._file.write(text.encode(errors="surrogatepass"))
        return SpooledText(self, start, self._end - start)

    def read(self, start: int, n_bytes: int) -> str:
        assert self._file
        self._file.seek(start)
        return self._file.read(n_bytes).decode(errors="surrogatepass")


class SpooledText:
    """Stands in for a text, which `str` reads back."""

    __slots__ = ("_n_bytes", "_spool", "_start")

    def __init__(self, spool: Spool, start: int, n_bytes: int) -> None:
        self._spool, self._start, self._n_bytes = spool, start, n_bytes

    def __str__(self) -> str:
        return self._spool.read(self._start, self._n_bytes)

    def __repr__(self) -> str:
        return repr(str(self))

    def __len__(self) -> int:
        return self._n_bytes


Text = str | SpooledText
