"""What is wrong with one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path


class BadFileError(SpatialIQError):
    """A file has a fault. The code that finds it sees only the content, so a caller adds the path with `about`."""

    def __init__(self, problem: str, *, line: int | None = None, column: str | None = None) -> None:
        super().__init__(problem)
        self._place = (f", line {line}" if line else "") + (f", column {column}" if column else "")
        self._path: Path | None = None

    @classmethod
    @contextmanager
    def in_file(cls, path: Path) -> Iterator[None]:
        """Blame this file for any fault in the block, where a run has several files."""
        try:
            yield
        except BadFileError as error:
            error._path = path
            raise

    def about(self, path: Path) -> str:
        """Return the whole message, which begins with the file, line and column."""
        return f"{short_path(self._path or path)}{self._place}: {self}"
