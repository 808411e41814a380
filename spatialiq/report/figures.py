"""Drawing the figures that are out of date, each from its table in the output folder. Many are drawn side by side."""

import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import asdict
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple

import loky
from PIL import Image

from spatialiq import resources
from spatialiq.errors import SpatialIQError
from spatialiq.figures import FORMATS, SOURCE_KEY
from spatialiq.progress import Track
from spatialiq.report.figure_cache import FigureCache, cache_key
from spatialiq.report.figure_specs import FigureSpec, Look
from spatialiq.report.folder import Folder, refuse_table
from spatialiq.report.options import ReportOptions

# Starting a worker takes as long as drawing a few small figures.
_FIGURES_PER_WORKER = 3
_MOST_WORKERS = 8
_BYTES_PER_WORKER = 500_000_000


class _Job(NamedTuple):
    figure: FigureSpec
    formats: list[str]
    table_path: Path
    table: bytes
    table_sha256: str
    look: Look

    @property
    def key(self) -> str:
        return cache_key(asdict(self.figure), self.table_sha256, repr(self.look))


def figure_files(stem: str) -> list[str]:
    return [f"{stem}.{form}" for form in FORMATS]


def draw_figures(
    figures: Sequence[FigureSpec], options: ReportOptions, folder: Folder, cache: FigureCache, track: Track
) -> tuple[list[str], list[str]]:
    """Bring the figures up to date. Return all their files, and notes for the user."""
    files, jobs = [], []
    for figure in figures:
        # A format that is already in the folder is redrawn too, so that a manuscript never includes an old figure.
        wanted = [
            form for form in FORMATS if form in ("png", *options.figure_formats) or folder.has(f"{figure.stem}.{form}")
        ]
        files += [f"{figure.stem}.{form}" for form in wanted]
        table = figure.table_file
        job = _Job(figure, wanted, folder.path / table, folder.read(table), folder.sha256(table), options.look)
        if stale := [form for form in wanted if not cache.is_fresh(f"{figure.stem}.{form}", job.key)]:
            jobs.append(job._replace(formats=stale))
    if not jobs:
        return files, []

    jobs.sort(key=lambda job: -len(job.table))  # With the slowest first, the workers finish together.
    notes = []
    with _mapping(_draw, jobs) as results:
        for job, (contents, own_notes) in zip(track("Drawing figures", jobs), results, strict=True):
            notes += own_notes
            for form, content in contents.items():
                folder.write(f"{job.figure.stem}.{form}", content)
                if not own_notes:  # A figure that lacked a font is drawn again, in case one has been installed.
                    cache.remember(f"{job.figure.stem}.{form}", job.key)
    return files, list(dict.fromkeys(notes))


def is_older_than_table(folder: Folder, png_file: str, table_file: str) -> bool:
    """Say whether a PNG was drawn from another version of its table, by the hash in its metadata."""
    try:
        with Image.open(io.BytesIO(folder.read(png_file))) as image:
            return image.info.get(SOURCE_KEY) not in (None, folder.sha256(table_file))
    except OSError:  # It is missing, or is no picture.
        return False


def count_workers(n_figures: int) -> int:
    limits = resources.current()
    allowed = min(limits.threads or _MOST_WORKERS, limits.fitting(_BYTES_PER_WORKER), int(loky.cpu_count()))
    return max(1, min(allowed, n_figures // _FIGURES_PER_WORKER))


def _draw(job: _Job) -> tuple[dict[str, bytes], list[str]]:
    """Return the figure's content in each format, and notes for the user."""
    # These load matplotlib and pandas, which takes longer than a report with nothing to draw.
    from spatialiq.figures.render import render_figure
    from spatialiq.figures.tables import read_table
    from spatialiq.report.charts import prepare_table

    try:
        drawing = prepare_table(job.figure, read_table(job.table), is_bare=job.look.is_bare)
        source = {SOURCE_KEY: job.table_sha256}
        rendered = render_figure(drawing.arrange, drawing.header, job.formats, source, job.look.style)
    except KeyError as error:
        raise refuse_table(job.table_path, f"it lacks {error}") from error
    except (ValueError, IndexError, TypeError) as error:
        raise refuse_table(job.table_path, str(error)) from error
    return rendered.files, rendered.notes


@contextmanager
def _mapping(function: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Iterator[Any]]:
    """Yield the results of the jobs in order. They come from worker processes, unless one process is enough."""
    n_workers = count_workers(len(jobs))
    if n_workers == 1:
        yield map(function, jobs)
        return
    # Unlike multiprocessing, loky neither forks DuckDB's threads nor runs the user's script again.
    executor = loky.ProcessPoolExecutor(
        n_workers, env={"OPENBLAS_NUM_THREADS": "1"}, initializer=_prepare_worker, initargs=(os.getpid(),)
    )
    try:
        with _blocking_ctrl_c():
            results = executor.map(function, jobs)
        yield results
    except BrokenExecutor as error:
        raise SpatialIQError("A worker process died, perhaps for lack of memory. Try --threads 1.") from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _blocking_ctrl_c() -> Iterator[None]:
    """A worker that starts meanwhile inherits the block, so Ctrl-C cannot make it print a traceback while it loads."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # A worker needs it, and starting it would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command itself answers Ctrl-C, and ends its workers.
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """A command that is killed cannot end its workers, so they watch for that."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
