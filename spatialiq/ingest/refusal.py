"""What is wrong with one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path


class BadFileError(SpatialIQError):
    """Raised without the path by code that sees only content; whoever knows the file calls `about`."""

    def __init__(self, problem: str, *, line: int | None = None, column: str | None = None) -> None:
        super().__init__(problem)
        self._place = (f", line {line}" if line else "") + (f", column {column}" if column else "")
        self._path: Path | None = None

    @classmethod
    @contextmanager
    def in_file(cls, path: Path) -> Iterator[None]:
        """For a run of many files, says which one is at fault."""
        try:
            yield
        except BadFileError as error:
            error._path = path
            raise

    def about(self, path: Path) -> str:
        return f"{short_path(self._path or path)}{self._place}: {self}"


class NotARunError(SpatialIQError):
    """A file that is fine, but is something other than a run. The message says what."""
