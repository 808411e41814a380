"""What lets a report skip work: for each costly output, a seal over what it was made from and what it holds.

An output is reused only if its seal still matches. So a change to its table, the code or the options remakes it,
and so does an edit to the file. The cache can be deleted at any time.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import spatialiq
from spatialiq.report.folder import Folder
from spatialiq.warehouse.definitions import sql_hash
from spatialiq.warehouse.sql_folders import sql_files

FILE_NAME = ".report-cache.json"
_WHOLE = "the report"
_LIBRARIES = ["duckdb", "numpy", "scipy", "matplotlib", "pillow", "jinja2", "zlib-ng"]


class Cache:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._seals: dict[str, str] = {}
        self._earlier: dict[str, Any] = {}
        self._results: dict[str, Any] = {}
        self.notes: list[str] = []  # These two are of the last report.
        self.files: list[str] = []
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            stored = json.loads(folder.read(FILE_NAME) or b"")
            self._seals, self.notes, self.files = dict(stored["seals"]), stored["notes"], stored["files"]
            self._earlier = dict(stored["results"])

    def holds(self, name: str, recipe: object = None) -> bool:
        return self._seals.get(name) == _seal(recipe, self._folder.fingerprint(name))

    def seal(self, name: str, recipe: object = None) -> None:
        self._seals[name] = _seal(recipe, self._folder.fingerprint(name))

    def recalled(self, name: str, recipe: object, work: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """The result of the work, as JSON holds it. It is done again only if the recipe has changed."""
        match self._earlier.get(name):
            case [seal, list(earlier)] if seal == _seal(recipe, earlier):
                result: list[Any] = earlier
            case _:
                result = json.loads(json.dumps(work()))
        self._results[name] = [_seal(recipe, result), result]
        return result

    def holds_report(self, recipe: object) -> bool:
        return _WHOLE in self._seals and self._seals[_WHOLE] == self._seal_of_report(recipe)

    def save(self, recipe: object, notes: list[str], files: list[str]) -> None:
        """Without a recipe, the next report looks at each output."""
        self.notes, self.files = notes, files
        seals = {name: seal for name, seal in self._seals.items() if self._folder.has(name)}
        if recipe is not None:
            seals[_WHOLE] = self._seal_of_report(recipe)
        results = self._results or self._earlier
        content = json.dumps({"seals": seals, "notes": notes, "files": files, "results": results}, sort_keys=True)
        self._folder.pending[FILE_NAME] = f"{content}\n".encode()

    def _seal_of_report(self, recipe: object) -> str:
        held = [(name, self._folder.fingerprint(name)) for name in self._folder.listing()]
        return _seal(recipe, held, self.notes, self.files)


@cache
def library_versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in _LIBRARIES}


def _seal(*parts: object) -> str:
    return hashlib.sha256(ascii([_code_hash(), *parts]).encode()).hexdigest()


@cache
def _code_hash() -> str:
    package = Path(spatialiq.__file__).parent
    digest = hashlib.sha256(ascii([library_versions(), sql_hash(), sql_files("questions")]).encode())
    for path in sorted(package.rglob("*.*")):
        if path.suffix in (".py", ".toml", ".html", ".css", ".js"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
