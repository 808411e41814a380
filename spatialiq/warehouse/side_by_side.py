"""Running independent statements at the same time, since DuckDB gives a small table to only one thread."""

from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter

from spatialiq import resources
from spatialiq.warehouse import engine
from spatialiq.warehouse.engine import Connection

_MOST_AT_ONCE = 4
_BYTES_EACH = 500_000_000


def run_when_ready(
    connection: Connection, needs: Mapping[str, Sequence[str]], work: Callable[[Connection, str], None]
) -> Generator[str]:
    """Do the work for each name once all that it needs is done, and yield the names as they finish."""

    def work_on_own_cursor(name: str) -> str:
        with engine.cursor(connection) as cursor:
            work(cursor, name)
        return name

    order = TopologicalSorter(needs)
    order.prepare()
    running: set[Future[str]] = set()
    pool = ThreadPoolExecutor(count_at_once(connection))
    try:
        while order.is_active():
            running |= {pool.submit(work_on_own_cursor, name) for name in order.get_ready()}
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for name in [future.result() for future in finished]:
                order.done(name)
                yield name
    finally:
        pool.shutdown(cancel_futures=True)


def count_at_once(connection: Connection) -> int:
    threads = int(engine.fetch_value(connection, "select current_setting('threads')"))
    return min(threads, resources.current().fitting(_BYTES_EACH), _MOST_AT_ONCE)
