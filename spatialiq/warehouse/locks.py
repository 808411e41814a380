"""Keeping writers apart: ours from each other, and ours from any other program's."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path
from spatialiq.progress import log


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Wait for other spatialiq writers to finish. May be nested."""
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), is_singleton=True)
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        log.warning("Waiting for another spatialiq command to finish writing to %s.", short_path(path))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def shared_lock(path: Path) -> Iterator[BinaryIO]:
    """The open file, under a shared lock that keeps DuckDB's writers out: their commits would be lost.

    Closing any other descriptor on the file would drop the lock, so read it through this one.
    """
    with path.open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno not in (errno.EACCES, errno.EAGAIN):
                    raise
                raise in_use(path) from error
        yield file


def in_use(path: Path) -> SpatialIQError:
    return SpatialIQError(
        f"{short_path(path)} is open for writing in another program or connection. "
        "Close it there, or open it read-only, and try again."
    )
