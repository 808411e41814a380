"""A hidden record of the last report, so that one which would come out the same is not made again.

It can be deleted at any time, which costs only the time of one report.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from spatialiq.files.content import hash_file
from spatialiq.paths import write_atomically
from spatialiq.report.code_hash import hash_code
from spatialiq.report.folder import Folder
from spatialiq.report.options import ReportOptions
from spatialiq.table import Table
from spatialiq.warehouse import sql_objects
from spatialiq.warehouse.sql_folders import sql_files

FILE_NAME = ".last-report.json"

_LIBRARIES = ("duckdb", "jinja2", "matplotlib", "numpy", "pandas", "pillow", "scipy")
_CODE = ("**/*.py", "**/*.toml", "*.mplstyle", "report/html/templates/*")


@dataclass(frozen=True)
class LastReport:
    key: str
    hashes: dict[str, str]  # These are of every file that the report read or wrote, or looked for in vain.
    manifest: Table
    files: list[str]
    notes: list[str]


def make_key(warehouse: Path, options: ReportOptions) -> str | None:
    """Hash all that a report depends on outside its folder. There is no key unless that is the warehouse's file."""
    has_unsaved_changes = warehouse.with_name(f"{warehouse.name}.wal").exists()
    if options.input_dir or not options.writes_tables or not warehouse.is_file() or has_unsaved_changes:
        return None
    # The page's commands name the warehouse by its path from the current folder.
    places, sql = (str(warehouse), str(Path.cwd())), (sql_objects.sql_hash(), sql_files("queries"))
    inputs = [hash_file(warehouse).sha256, options, hash_code(_LIBRARIES, _CODE), places, sql]
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()


def recall(output_dir: Path, key: str | None) -> LastReport | None:
    """Return the last report, if it was made under this key and none of its files has changed since."""
    folder = Folder(output_dir)
    try:
        last = TypeAdapter(LastReport).validate_json(folder.read(FILE_NAME))
    except ValidationError:
        return None
    return last if last.key == key and last.hashes == {name: _hash(folder, name) for name in last.hashes} else None


def remember(folder: Folder, key: str, manifest: Table, files: list[str], notes: list[str]) -> None:
    """The folder must have been saved."""
    last = LastReport(key, {name: _hash(folder, name) for name in sorted(folder.touched)}, manifest, files, notes)
    content = TypeAdapter(LastReport).dump_json(last)
    if content != folder.read(FILE_NAME):
        write_atomically(folder.path / FILE_NAME, content)


def _hash(folder: Folder, name: str) -> str:
    return folder.sha256(name) if folder.has(name) else ""
