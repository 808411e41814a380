"""Where things are by default, and how a file is replaced safely."""

import os
from pathlib import Path

INPUT_DIR = Path("inference_results")
OUTPUT_DIR = Path("analyses_results")
WAREHOUSE = Path("warehouse/spatialiq.duckdb")

StrPath = str | os.PathLike[str]


def warehouse_path(given: StrPath | None) -> Path:
    """The warehouse named by the caller, or else by the environment, or else the default."""
    return Path(given or os.environ.get("SPATIALIQ_WAREHOUSE") or WAREHOUSE).expanduser().resolve()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file so that a reader, or a kill, meets either the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        partial.write_bytes(content)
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
