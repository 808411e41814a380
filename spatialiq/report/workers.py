"""Sharing slow Python calls between this process and others, one to a core."""

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from spatialiq import resources
from spatialiq.errors import SpatialIQError

_MOST_PROCESSES = 8
_BYTES_EACH = 500_000_000

Result = TypeVar("Result")


class Pool:
    def __init__(
        self, others: Executor | None, feeders: Executor, n_others: int, warm_up: Callable[[], object]
    ) -> None:
        self._others, self._feeders, self._n_others, self._warm_up = others, feeders, n_others, warm_up
        self.waiting: deque[tuple[int, Callable[[], Any]]] = deque()
        self._taken: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()

    def share(self, jobs: Sequence[Callable[[], Result]]) -> Iterator[tuple[int, Result]]:
        """The others start at once, and this process joins in when it asks for the results, each with its index."""
        self.waiting.extend(enumerate(jobs))
        for _ in range(self._n_others):
            self._feeders.submit(self._keep_one_busy, self._others)
        return self._results(len(jobs))

    def _keep_one_busy(self, others: Any) -> None:
        for index, job in _drained(self.waiting):
            future: Future[Any] = Future()
            self._taken.put((index, future))
            try:
                future.set_result(others.submit(job).result())
            except BaseException as error:
                future.set_exception(error)

    def _results(self, n_left: int) -> Iterator[tuple[int, Any]]:
        # The others would finish one more job each, or all that are left, while this process was warming up.
        if len(self.waiting) > self._n_others:
            self._warm_up()
            for index, job in _drained(self.waiting):
                n_left -= 1
                yield index, job()
        for _ in range(n_left):
            index, future = self._taken.get()
            yield index, future.result()


@contextmanager
def started(warm_up: Callable[[], object]) -> Iterator[Pool]:
    """The other processes call `warm_up` while this one works out their jobs."""
    n_others = _n_processes() - 1
    with ThreadPoolExecutor(max(1, n_others)) as feeders:
        if not n_others:
            yield Pool(None, feeders, 0, warm_up)
            return
        import loky  # Unlike multiprocessing, it neither forks DuckDB's threads nor runs the user's script again.

        others = loky.ProcessPoolExecutor(n_others, env={"OPENBLAS_NUM_THREADS": "1"}, initializer=_settle)
        pool = Pool(others, feeders, n_others, warm_up)
        try:
            with _ctrl_c_held_back():
                for _ in range(n_others):
                    others.submit(warm_up)
            yield pool
        except BrokenExecutor as error:
            raise SpatialIQError("A worker process died, perhaps for lack of memory. Try --threads 1.") from error
        finally:
            pool.waiting.clear()
            others.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process started meanwhile inherits this, and so cannot die noisily before it has settled."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # A worker needs it, and starting it lets Ctrl-C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _drained(waiting: deque[Any]) -> Iterator[Any]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _n_processes() -> int:
    allowed = resources.current()
    most = min(allowed.threads or _MOST_PROCESSES, allowed.fitting(_BYTES_EACH))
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
