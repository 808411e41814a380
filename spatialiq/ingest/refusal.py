"""What is wrong with one file."""

from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path


class BadFileError(SpatialIQError):
    """Raised without the path by code that sees only content; whoever knows the file calls `about`."""

    def __init__(self, problem: str, *, line: int | None = None, column: str | None = None) -> None:
        super().__init__(problem)
        self._place = (f", line {line}" if line else "") + (f", column {column}" if column else "")

    def about(self, path: Path) -> str:
        return f"{short_path(path)}{self._place}: {self}"


class NotARunError(SpatialIQError):
    """A file that is fine, but is something other than a run. The message says what."""
