"""The output folder, with changes held back until all of them are ready."""

import csv
import hashlib
import io
from functools import cache
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.escapes import from_spreadsheet, one_line
from spatialiq.paths import write_atomically

_PLACES = ("report.html", "provenance.json", "paper_output_manifest.*", "tables/*", "figures/*", "benchmarks/**/*")
_SUFFIXES = {".csv", ".json", ".html", ".tex", ".md", ".png", ".pdf", ".svg"}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pending: dict[str, bytes | None] = {}  # None deletes the file.
        self._stored_hashes: dict[str, str] = {}
        self._parsed: dict[bytes, list[list[str]]] = {}
        self._rows: dict[bytes, list[dict[str, str]]] = {}

    def read(self, name: str) -> bytes | None:
        """The file as it will be once the changes are saved."""
        if name in self.pending:
            return self.pending[name]
        return (self.path / name).read_bytes() if (self.path / name).is_file() else None

    def has(self, name: str) -> bool:
        return self.pending[name] is not None if name in self.pending else (self.path / name).is_file()

    def rows(self, name: str) -> list[dict[str, str]]:
        """A table's cells as they are to be shown."""
        content = self.read(name) or b""
        if content not in self._rows:
            header, *lines = self._cells(name)
            shown = cache(_shown)
            self._rows[content] = [dict(zip(header, map(shown, line), strict=True)) for line in lines]
        return self._rows[content]

    def has_data(self, name: str) -> bool:
        """Whether a table has a row that counts something."""
        header, *lines = self._cells(name)
        return any(dict(zip(header, line, strict=True)).get("n") != "0" for line in lines)

    def _cells(self, name: str) -> list[list[str]]:
        content = self.read(name) or b""
        if content not in self._parsed:
            try:
                text = io.StringIO(content.decode("utf-8-sig"), newline="")
                lines = list(filter(None, csv.reader(text, strict=True))) or [[]]
            except (UnicodeDecodeError, csv.Error) as error:
                raise self.unreadable(name, str(error)) from error
            if len(set(map(len, lines))) > 1:
                raise self.unreadable(name, "a row does not match the header")
            self._parsed[content] = lines
        return self._parsed[content]

    def listing(self) -> list[str]:
        """The files, once saved, that a report could have written."""
        stored = [path for pattern in _PLACES for path in self.path.glob(pattern) if path.suffix in _SUFFIXES]
        names = {*(path.relative_to(self.path).as_posix() for path in stored), *self.pending}
        return sorted(name for name in names if self.has(name) and not name.startswith("."))

    def fingerprint(self, name: str) -> str:
        """A stored file is hashed once, since a report asks about each of its figures several times."""
        if name in self.pending:
            return hashlib.sha256(self.pending[name] or b"").hexdigest()
        if name not in self._stored_hashes:
            self._stored_hashes[name] = hashlib.sha256(self.read(name) or b"").hexdigest()
        return self._stored_hashes[name]

    def unreadable(self, name: str, problem: str) -> SpatialIQError:
        return SpatialIQError(
            f"{self.path / name} is not as a report writes it: {problem}. Rewrite it with --stage analysis."
        )

    def save(self) -> tuple[list[str], int]:
        """Apply the changes. Returns the files that changed, and how many were deleted."""
        changed, n_deleted = [], 0
        for name, content in self.pending.items():
            path = self.path / name
            if content is None and path.exists():
                path.unlink()
                n_deleted += 1
                if name.count("/") > 1 and not any(path.parent.iterdir()):
                    path.parent.rmdir()
            elif content is not None and not (path.is_file() and path.read_bytes() == content):
                write_atomically(path, content)
                changed.append(name)
        return changed, n_deleted


def _shown(cell: str) -> str:
    return from_spreadsheet(cell) if cell.isprintable() else one_line(from_spreadsheet(cell))
