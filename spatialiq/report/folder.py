"""The output folder. It holds changes back until all of them are ready, so that a refusal changes nothing."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.output.data import from_csv, to_csv
from spatialiq.paths import write_atomically
from spatialiq.table import Table


class Folder:
    """A file's name is its path inside the folder. Reading gives what the file will hold once the folder is saved."""

    def __init__(self, path: Path) -> None:
        _require_no_file_at(path)
        self.path = path
        self._pending: dict[str, bytes | None] = {}  # None deletes the file.
        self._looked_for: set[str] = set()

    @property
    def written(self) -> list[str]:
        return [name for name, content in self._pending.items() if content is not None]

    @property
    def touched(self) -> set[str]:
        """The files that have been written, deleted, read or looked for."""
        return self._looked_for | self._pending.keys()

    def write(self, name: str, content: bytes) -> None:
        for parent in Path(name).parents:
            _require_no_file_at(self.path / parent)
        self._pending[name] = content

    def write_table(self, name: str, table: Table) -> None:
        self.write(name, to_csv(table).encode())

    def delete(self, names: Iterable[str]) -> None:
        self._pending |= dict.fromkeys(names)

    def has(self, name: str) -> bool:
        self._looked_for.add(name)
        return self._pending[name] is not None if name in self._pending else (self.path / name).is_file()

    def read(self, name: str) -> bytes:
        """A file that is not there reads as empty."""
        if name in self._pending:
            return self._pending[name] or b""
        return (self.path / name).read_bytes() if self.has(name) else b""

    def sha256(self, name: str) -> str:
        return hashlib.sha256(self.read(name)).hexdigest()

    def read_table(self, name: str) -> Table:
        """Return a CSV file with every cell as text."""
        try:
            return from_csv(self.read(name))
        except ValueError as error:
            raise refuse_table(self.path / name, str(error)) from error

    def save(self) -> tuple[list[str], list[str]]:
        """Apply the changes. Return the files that changed, and those that were deleted."""
        changed, deleted = [], []
        for name, content in self._pending.items():
            path = self.path / name
            if content is None and path.exists():
                path.unlink()
                deleted.append(name)
                if name.count("/") > 1 and not any(path.parent.iterdir()):
                    path.parent.rmdir()
            elif content is not None and not (path.is_file() and path.read_bytes() == content):
                write_atomically(path, content)
                changed.append(name)
        return changed, deleted


def _require_no_file_at(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise SpatialIQError(f"{path} is a file, and the report needs a folder there.")


def refuse_table(path: Path, problem: str) -> SpatialIQError:
    return SpatialIQError(f"{path} is not as a report writes it: {problem}. Rewrite it with --stage analysis.")
