"""A hidden record of what each figure was drawn from, so that a report draws only those that would change.

It can be deleted at any time, which costs only the time to draw them again.
"""

import hashlib
import json

from pydantic import TypeAdapter, ValidationError

from spatialiq.report.code_hash import hash_code
from spatialiq.report.folder import Folder

FILE_NAME = ".report-cache.json"

_LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow")
_CODE = (
    "figures/**/*.py",
    "report.mplstyle",
    "report/charts.py",
    "report/figures.py",
    "benchmarks/benchmark.py",
    "escapes.py",
    "table.py",
    "phrases.py",
)
# For each file, the record has its cache key and the SHA-256 of its content.
_RECORD = TypeAdapter(dict[str, tuple[str, str]])


class FigureCache:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        try:
            self._record = _RECORD.validate_json(folder.read(FILE_NAME))
        except ValidationError:
            self._record = {}

    def is_fresh(self, name: str, key: str) -> bool:
        """Say whether the file was made under this key, and has not been edited since."""
        return self._record.get(name) == (key, self._folder.sha256(name))

    def find_key(self, name: str) -> str | None:
        return self._record[name][0] if name in self._record else None

    def remember(self, name: str, key: str) -> None:
        self._record[name] = (key, self._folder.sha256(name))

    def save(self) -> None:
        record = {name: entry for name, entry in self._record.items() if self._folder.has(name)}
        if record or self._folder.has(FILE_NAME):
            self._folder.write(FILE_NAME, f"{json.dumps(record, sort_keys=True)}\n".encode())


def cache_key(*inputs: object) -> str:
    """Hash a figure's inputs, which must fit in JSON, together with the code and the libraries that draw it."""
    return hashlib.sha256(json.dumps([hash_code(_LIBRARIES, _CODE), *inputs], sort_keys=True).encode()).hexdigest()
