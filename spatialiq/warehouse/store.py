"""Reading and writing the warehouse file.

A write goes to a copy that replaces the file only when it is complete. So a kill or a full disk leaves the old
state, and a notebook that has the file open read-only does not block the writer.

The functions that write import `update` themselves, so that a command that only reads need not load numpy or pydantic.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from spatialiq.errors import PackageError, SpatialIQError
from spatialiq.paths import move_into_place
from spatialiq.phrases import short_path
from spatialiq.progress import Track, log, untracked
from spatialiq.warehouse import engine, installation, locks, migrate
from spatialiq.warehouse.engine import Connection


def exists(path: Path) -> bool:
    if path.is_dir():
        raise SpatialIQError(f"{short_path(path)} is a folder. Name the warehouse's file, such as spatialiq.duckdb.")
    if path.exists() and not path.stat().st_size:
        raise SpatialIQError(
            f"{short_path(path)} is damaged, or is not a warehouse: it is empty. Restore or delete it."
        )
    return path.exists()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """Yield a read-only connection, after bringing the warehouse's SQL and statistics up to date with the package."""
    with reading_as_stored(path) as connection:
        if _is_up_to_date(connection) or installation.newer_installer(connection):
            yield connection
            return
    try:
        with writing(path):
            log.warning("Updating the views and statistics in %s to this version's.", short_path(path))
    except PackageError:
        raise
    except (SpatialIQError, OSError) as error:
        log.warning("The warehouse's views are from another version and could not be updated: %s", error)
    with _in_latest_format(path) as readable, reading_as_stored(readable) as connection:
        yield connection


@contextmanager
def _in_latest_format(path: Path) -> Iterator[Path]:
    """The commands need today's tables, so a file that could not be migrated in place is migrated in a copy.

    If that fails too, yield the file itself, whose stored views can still be queried.
    """
    with reading_as_stored(path) as connection:
        is_older = migrate.stored_format(connection) < migrate.latest_format()
    with tempfile.TemporaryDirectory(prefix="spatialiq-") as folder:
        if is_older:
            with suppress(SpatialIQError, OSError):
                _copy_with_log(path, copy := Path(folder) / path.name)
                with writing(copy):
                    pass
                path = copy
        yield path


@contextmanager
def reading_as_stored(path: Path) -> Iterator[Connection]:
    if not exists(path):
        raise SpatialIQError(f"There is no warehouse at {short_path(path)}. Load results with `spatialiq ingest`.")
    with _explained(path), engine.attached(path, read_only=True) as connection:
        _check_format(connection, path)
        yield connection


@contextmanager
def reading_untouched(path: Path) -> Iterator[Connection]:
    """Yield a connection to someone else's warehouse, whose stored tables are in today's format. It never changes."""
    with reading_as_stored(path) as connection:
        is_older = migrate.stored_format(connection) < migrate.latest_format()
    with ExitStack() as stack:
        # The errors of the caller's block are not this file's, so only the opening is explained.
        with _explained(path):
            if is_older:
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spatialiq-"))) / "copy.duckdb"
                _copy_with_log(path, copy)
                migrate.migrate(connection := stack.enter_context(engine.draft(copy)))
            else:
                connection = stack.enter_context(engine.attached(path, read_only=True))
        yield connection


@contextmanager
def writing(
    path: Path, track: Track = untracked, read_back: Callable[[Connection], None] | None = None, *, afresh: bool = False
) -> Iterator[Connection]:
    """Yield a connection to a copy, which becomes the warehouse, statistics refreshed, if the block ends without error.

    `read_back` sees the refreshed copy, which is quicker than opening the warehouse again. With `afresh`, the
    content moves to a new file, since deleted rows stay readable in the old one's free blocks.
    """
    from spatialiq.warehouse import update

    with locks.sole_writer(path), _explained(path), ExitStack() as stack:
        # Only the lock's holder uses this folder, so whatever is in it was left by a killed command.
        folder = path.with_name(f".{path.name}.draft")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        draft = folder / "draft.duckdb"
        if exists(path):
            _copy_for_writing(path, draft, stack)
        elif _log_of(path).exists():
            raise SpatialIQError(
                f"{short_path(_log_of(path))} belongs to a warehouse that is gone. Restore the one or move the other."
            )
        with engine.draft(draft) as connection:
            before = update.prepare(connection, path)
            yield connection
            update.finish(connection, before, track)
            if read_back:
                read_back(connection)
            connection.execute("checkpoint warehouse")
            if afresh:
                engine.copy_database(connection, draft := folder / "afresh.duckdb")
                shutil.copymode(path, draft)
        move_into_place(draft, path)


@contextmanager
def scratch_copy(path: Path) -> Iterator[Connection]:
    """Yield a connection to a copy that is thrown away."""
    from spatialiq.warehouse import update

    with _explained(path), tempfile.TemporaryDirectory(prefix="spatialiq-") as folder:
        draft = Path(folder) / "draft.duckdb"
        if exists(path):
            _copy_with_log(path, draft)
        with engine.draft(draft) as connection:
            update.prepare(connection, path)
            yield connection


@contextmanager
def with_revisions(path: Path, run_ids: list[int], *, alone: bool = False) -> Iterator[Connection]:
    """Yield a scratch copy in which these revisions stand in for their runs' current ones, or `alone` for all runs."""
    from spatialiq.warehouse import update

    with scratch_copy(path) as connection:
        before = update.prepare(connection, path)
        connection.execute(
            """
            update raw.runs set is_current = list_contains($ids, run_id)
            where $alone or (benchmark, model, modality, condition) in (
                select (benchmark, model, modality, condition) from raw.runs where list_contains($ids, run_id)
            )
            """,
            {"ids": run_ids, "alone": alone},
        )
        update.finish(connection, before, untracked)
        yield connection


def _copy_with_log(path: Path, target: Path) -> None:
    with locks.shared_lock(path) as live, target.open("wb") as copy:
        shutil.copyfileobj(live, copy)
        if _log_of(path).exists():
            shutil.copyfile(_log_of(path), _log_of(target))


def _copy_for_writing(path: Path, draft: Path, stack: ExitStack) -> None:
    with reading_as_stored(path):
        pass
    if not os.access(path, os.W_OK):
        raise SpatialIQError(f"{short_path(path)} is read-only.")
    if _log_of(path).exists():
        # The log holds another program's commits, which it had no time to fold into the file.
        with engine.attached(path, read_only=False) as connection:
            connection.execute("checkpoint warehouse")
    live = stack.enter_context(locks.shared_lock(path))
    if _log_of(path).exists():
        raise locks.in_use(path)
    with draft.open("wb") as copy:
        shutil.copyfileobj(live, copy)
    shutil.copymode(path, draft)
    if sys.platform == "win32":
        live.close()  # Windows cannot replace a file that is open.


def _is_up_to_date(connection: Connection) -> bool:
    return migrate.stored_format(connection) == migrate.latest_format() and installation.is_installed(connection)


def _check_format(connection: Connection, path: Path) -> None:
    version = migrate.stored_format(connection)
    if version == 0:
        raise SpatialIQError(f"{short_path(path)} is a DuckDB database, but not a spatialiq warehouse.")
    if version > migrate.latest_format():
        raise SpatialIQError(
            f"{short_path(path)} has format {version}, and this spatialiq reads up to {migrate.latest_format()}. "
            "Upgrade spatialiq to open it."
        )


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn DuckDB's and the system's errors into refusals that name the warehouse."""
    try:
        yield
    except (duckdb.Error, OSError) as error:
        message = str(error)
        if isinstance(error, duckdb.ResourceInUseException) or "Could not set lock" in message:
            raise locks.in_use(path) from error
        if isinstance(error, duckdb.OutOfMemoryException):
            raise SpatialIQError(
                f"{message.splitlines()[0]}. Allow more with --memory-limit. {short_path(path)} was left as it was."
            ) from error
        damaged = any(sign in message for sign in ("not a valid DuckDB", "Corrupt", "Could not read enough bytes"))
        trouble = "is damaged, or is not a warehouse" if damaged else "could not be used"
        raise SpatialIQError(f"{short_path(path)} {trouble}, and was left as it was. {message}") from error
