"""The output folder, with changes held back until all of them are ready."""

import csv
import hashlib
import io
from pathlib import Path

from spatialiq.errors import SpatialIQError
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

    def rows(self, name: str) -> list[dict[str, str]]:
        try:
            text = (self.read(name) or b"").decode("utf-8-sig")
            rows = list(csv.DictReader(io.StringIO(text, newline=""), strict=True))
        except (UnicodeDecodeError, csv.Error) as error:
            raise self.unreadable(name, str(error)) from error
        if any(None in row or None in row.values() for row in rows):
            raise self.unreadable(name, "a row does not match the header")
        return rows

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
