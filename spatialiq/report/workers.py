"""Sharing slow Python calls between this process and others, one to a core."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from spatialiq import resources
from spatialiq.errors import SpatialIQError

_MOST_PROCESSES = 8
_BYTES_EACH = 500_000_000

Result = TypeVar("Result")


@contextmanager
def sharing(jobs: Sequence[Callable[[], Result]]) -> Iterator[Iterator[tuple[int, Result]]]:
    """The others start at once, and this process joins in when it asks for the results. Each comes with its index."""
    n_others = _n_processes(len(jobs)) - 1
    if n_others < 1:
        yield ((index, job()) for index, job in enumerate(jobs))
        return
    import loky  # Unlike multiprocessing, it neither forks DuckDB's threads nor runs the user's script again.

    waiting = deque(enumerate(jobs))
    taken: SimpleQueue[tuple[int, Future[Result]]] = SimpleQueue()
    others = loky.ProcessPoolExecutor(n_others, env={"OPENBLAS_NUM_THREADS": "1"}, initializer=_settle)

    def keep_one_busy() -> None:
        for index, job in _drained(waiting):
            future: Future[Result] = Future()
            taken.put((index, future))
            try:
                future.set_result(others.submit(job).result())
            except BaseException as error:
                future.set_exception(error)

    def results() -> Iterator[tuple[int, Result]]:
        n_left = len(jobs)
        for index, job in _drained(waiting):
            n_left -= 1
            yield index, job()
        for _ in range(n_left):
            index, future = taken.get()
            yield index, future.result()

    with ThreadPoolExecutor(n_others) as feeders:
        try:
            for _ in range(n_others):
                feeders.submit(keep_one_busy)
            yield results()
        except BrokenExecutor as error:
            raise SpatialIQError("A worker process died, perhaps for lack of memory. Try --threads 1.") from error
        finally:
            waiting.clear()
            others.shutdown(kill_workers=True)


def _drained(waiting: deque[Any]) -> Iterator[Any]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _n_processes(n_jobs: int) -> int:
    allowed = resources.current()
    most = min(n_jobs, allowed.threads or _MOST_PROCESSES, allowed.fitting(_BYTES_EACH))
    if most < 2:
        return 1
    import loky

    return min(most, int(loky.cpu_count()))


def _settle() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command itself answers Ctrl-C, and ends its workers.
    gc.set_threshold(200_000, 10, 100)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    """A command that is killed cannot end its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
