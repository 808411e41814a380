"""Where things are by default, and how a file is replaced safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spatialiq.errors import SpatialIQError

INPUT_DIR = Path("inference_results")
OUTPUT_DIR = Path("analyses_results")
WAREHOUSE = Path("warehouse/spatialiq.duckdb")

StrPath = str | os.PathLike[str]


def warehouse_path(given: StrPath | None) -> Path:
    """The warehouse named by the caller, or else by the environment, or else the default."""
    return user_path(given or os.environ.get("SPATIALIQ_WAREHOUSE") or WAREHOUSE).resolve()


def user_path(given: StrPath) -> Path:
    if not os.fspath(given):
        raise SpatialIQError("A path is empty. For the current folder, write a dot.")
    if "\0" in os.fspath(given):
        raise SpatialIQError("A path cannot hold a NUL.")
    try:
        return Path(given).expanduser()
    except RuntimeError:  # It starts with a tilde, but names no user.
        return Path(given)


def is_special(path: Path) -> bool:
    """A pipe or a device, which is written to and never replaced."""
    return path.exists() and not path.is_file()


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Where to write a file so that a reader, or a kill, meets either the old content or the new."""
    if is_special(path):
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        yield partial
        move_into_place(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def move_into_place(finished: Path, path: Path) -> None:
    """Rename a file once its content is on disk, so that a power cut cannot leave the name without it."""
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
