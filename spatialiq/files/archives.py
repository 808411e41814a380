"""Zip files of JSON members, in any compression that Python 3.14 reads."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

_PACKED_BYTES_AT_ONCE = 4096  # A member may state a false size, and Zstandard unpacks all that it is given.


class Archive:
    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._opened = opened
        # Of several members with one name, the last counts.
        self.names = list(dict.fromkeys(opened.namelist()))

    def read_json(self, name: str) -> Any:
        limits.check(self._opened.getinfo(name).file_size, limits.WHOLE_BYTES, f"bytes unpacked, in {name}")
        try:
            with self._opened.open(name) as member:
                return json.loads(b"".join(iter(lambda: member.read(_PACKED_BYTES_AT_ONCE), b"")))
        except Exception as error:  # Each way of compressing has errors of its own.
            raise BadFileError(f"its member {name} is damaged ({error}). Copy the file again.") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        opened = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise BadFileError(f"the archive is damaged or cut off ({error}). Copy it again.") from error
    with opened:
        limits.check_unpacked(sum(each.file_size for each in opened.infolist()), path.stat().st_size)
        yield Archive(opened)
