"""Running independent statements at the same time, since DuckDB gives a small table to only one thread."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from graphlib import TopologicalSorter
from queue import SimpleQueue
from typing import TypeVar

from spatialiq import resources
from spatialiq.warehouse import engine
from spatialiq.warehouse.engine import Connection

_MOST_AT_ONCE = 4
_BYTES_EACH = 500_000_000

_Result = TypeVar("_Result")


def run_each(connection: Connection, names: Iterable[str], work: Callable[[Connection, str], _Result]) -> list[_Result]:
    """Return the result of the work for each name, in the names' order."""
    with _open_pool(connection, work) as start:
        started = [start(name) for name in names]
        return [future.result() for future in started]


def run_when_ready(
    connection: Connection, needs: Mapping[str, Sequence[str]], work: Callable[[Connection, str], None]
) -> Generator[str]:
    """Do the work for each name once all that it needs is done, and yield the names as they finish."""
    order = TopologicalSorter(needs)
    order.prepare()
    running: dict[Future[None], str] = {}
    with _open_pool(connection, work) as start:
        while order.is_active():
            running |= {start(name): name for name in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(name := running.pop(future))
                yield name


def count_at_once(connection: Connection) -> int:
    threads = int(engine.fetch_value(connection, "select current_setting('threads')"))
    return min(threads, resources.current().fitting(_BYTES_EACH), _MOST_AT_ONCE)


@contextmanager
def _open_pool(
    connection: Connection, work: Callable[[Connection, str], _Result]
) -> Iterator[Callable[[str], Future[_Result]]]:
    """Yield a function that starts the work for one name."""
    idle: SimpleQueue[Connection] = SimpleQueue()

    def work_on_own_cursor(name: str) -> _Result:
        cursor = idle.get()
        try:
            return work(cursor, name)
        finally:
            idle.put(cursor)

    with ExitStack() as stack:
        for _ in range(n_threads := count_at_once(connection)):
            idle.put(stack.enter_context(engine.cursor(connection)))
        pool = ThreadPoolExecutor(n_threads)
        stack.callback(pool.shutdown, cancel_futures=True)
        # A thread would otherwise know nothing of the command's limit on memory.
        yield lambda name: pool.submit(copy_context().run, work_on_own_cursor, name)
