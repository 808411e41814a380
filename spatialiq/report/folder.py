"""The output folder, with changes held back until all of them are ready."""

import csv
import hashlib
import io
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.escapes import from_spreadsheet, one_line
from spatialiq.paths import write_atomically


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pending: dict[str, bytes | None] = {}  # None deletes the file.

    def read(self, name: str) -> bytes | None:
        """The file as it will be once the changes are saved."""
        if name in self.pending:
            return self.pending[name]
        return (self.path / name).read_bytes() if (self.path / name).is_file() else None

    def has(self, name: str) -> bool:
        return self.pending[name] is not None if name in self.pending else (self.path / name).is_file()

    def rows(self, name: str) -> list[dict[str, str]]:
        """A table's cells as they are to be shown."""
        try:
            text = (self.read(name) or b"").decode("utf-8-sig")
            rows = list(csv.DictReader(io.StringIO(text, newline=""), strict=True))
        except (UnicodeDecodeError, csv.Error) as error:
            raise self.unreadable(name, str(error)) from error
        if any(None in row or None in row.values() for row in rows):
            raise self.unreadable(name, "a row does not match the header")
        return [{column: _shown(cell) for column, cell in row.items()} for row in rows]

    def fingerprint(self, name: str) -> str:
        return hashlib.sha256(self.read(name) or b"").hexdigest()

    def unreadable(self, name: str, problem: str) -> SpatialIQError:
        return SpatialIQError(
            f"{self.path / name} is not as a report writes it: {problem}. Rewrite it with --stage analysis."
        )

    def save(self) -> list[str]:
        """Apply the changes, and return the files that were deleted."""
        deleted = []
        for name, content in self.pending.items():
            if content is not None:
                write_atomically(self.path / name, content)
            elif (self.path / name).exists():
                (self.path / name).unlink()
                deleted.append(name)
        return deleted


def _shown(cell: str) -> str:
    return from_spreadsheet(cell) if cell.isprintable() else one_line(from_spreadsheet(cell))
