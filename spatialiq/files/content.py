"""Opening files, unpacking them, and knowing them by their hashes."""

import glob
import gzip
import hashlib
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError

Stream = BufferedReader | gzip.GzipFile
_BLOCK_BYTES = 4_000_000


# Thousands of small files are recorded as one, whose path is like `folder/**/*ending`.
ANY_FOLDER = "**"


class File(NamedTuple):
    path: Path
    sha256: str
    n_bytes: int

    @property
    def is_many(self) -> bool:
        return self.path.parent.name == ANY_FOLDER

    def exists(self) -> bool:
        if self.is_many:
            return any(self.path.parent.parent.rglob("*" + glob.escape(self.path.name.removeprefix("*"))))
        return self.path.exists()


def hash_file(path: Path) -> File:
    with _open(path) as stream:
        return File(path, hashlib.file_digest(stream, "sha256").hexdigest(), stream.tell())


def check_unchanged(file: File) -> None:
    """Refuse a file that was written to since it was hashed, because the hash would then not stand for its rows."""
    # Many small files are hashed and read in one go.
    if not file.is_many and hash_file(file.path) != file:
        raise BadFileError("it changed while it was being read. Try again when it is complete.")


def read_content(path: Path) -> bytes:
    """Return all of a file's bytes, unpacked if it is a gzip file."""
    with open_unpacked(path) as stream:
        limits.check(path.stat().st_size, limits.WHOLE_BYTES, "bytes")
        return b"".join(_limit_whole(read_blocks(stream, path)))


def read_bytes(path: Path, most: int) -> bytes:
    """Return a small file's bytes as they are."""
    with _open(path) as stream:
        limits.check(os.fstat(stream.fileno()).st_size, most, "bytes")
        return stream.read()


def read_blocks(stream: Stream, path: Path) -> Iterator[bytes]:
    """Yield the rest of an open file, and refuse an archive as soon as it has unpacked to too much."""
    while block := stream.read(_BLOCK_BYTES):
        limits.check_unpacked(stream.tell(), path.stat().st_size)
        yield block


def _limit_whole(blocks: Iterator[bytes]) -> Iterator[bytes]:
    n_bytes = 0
    for block in blocks:
        n_bytes += len(block)
        limits.check(n_bytes, limits.WHOLE_BYTES, "bytes unpacked")
        yield block


@contextmanager
def open_unpacked(path: Path) -> Iterator[Stream]:
    with _open(path) as stream:
        if not stream.peek(2).startswith(b"\x1f\x8b"):
            yield stream
            return
        try:
            with gzip.GzipFile(fileobj=stream) as unpacked:
                yield unpacked
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadFileError(f"the archive is damaged or cut off ({error}). Copy or compress it again.") from error


@contextmanager
def _open(path: Path) -> Iterator[BufferedReader]:
    try:
        str(path).encode()
    except UnicodeEncodeError as error:
        raise BadFileError("its path is not valid UTF-8. Rename it.") from error
    if not path.is_file():
        raise BadFileError("it is a broken link, or not a regular file. Mend or delete it.")
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise BadFileError(f"it cannot be read: {error.strerror}.") from error
