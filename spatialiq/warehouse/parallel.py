"""Running many small statements side by side. DuckDB gives a table of under 122,880 rows to one thread."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from graphlib import TopologicalSorter
from queue import SimpleQueue

from spatialiq import resources
from spatialiq.warehouse import engine
from spatialiq.warehouse.engine import Connection

_MOST_AT_ONCE = 4
_BYTES_EACH = 500_000_000


def run(
    connection: Connection,
    needs: Mapping[str, Iterable[str]],
    work: Callable[[Connection, str], None],
    track: Callable[[Sequence[str]], Iterable[str]] = iter,
) -> None:
    """Do the work for each name, once all that it needs is done."""
    with closing(_as_finished(connection, needs, work)) as finished:
        for _ in zip(finished, track(list(needs)), strict=True):
            pass


def _as_finished(
    connection: Connection, needs: Mapping[str, Iterable[str]], work: Callable[[Connection, str], None]
) -> Generator[str]:
    order = TopologicalSorter({name: sorted(needed) for name, needed in needs.items()})
    order.prepare()
    idle: SimpleQueue[Connection] = SimpleQueue()

    def do(name: str) -> str:
        sibling = idle.get()
        try:
            work(sibling, name)
        finally:
            idle.put(sibling)
        return name

    with ExitStack() as stack:
        siblings = [stack.enter_context(engine.sibling(connection)) for _ in range(n_at_once(connection))]
        for sibling in siblings:
            idle.put(sibling)
        pool = stack.enter_context(threads_for(siblings, n_busy=len(siblings), connection=connection))
        running: set[Future[str]] = set()
        while order.is_active():
            running |= {pool.submit(do, name) for name in order.get_ready()}
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for name in map(Future.result, finished):
                order.done(name)
                yield name


def n_at_once(connection: Connection) -> int:
    threads: int = engine.fetch_value(connection, "select current_setting('threads')")
    return min(threads, resources.current().fitting(_BYTES_EACH), _MOST_AT_ONCE)


@contextmanager
def threads_for(users: list[Connection], *, n_busy: int, connection: Connection) -> Iterator[ThreadPoolExecutor]:
    """A thread for each connection. `n_busy` threads of ours will be at work, which count against --threads."""
    # DuckDB takes Python's lock between the steps of a statement, and would wait 5 ms for it each time.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(min(interval, 0.0002))
    is_limited = resources.current().threads is not None
    if is_limited:
        connection.execute(f"set external_threads = {n_busy}")
    pool = ThreadPoolExecutor(len(users))
    try:
        yield pool
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        for each in users:
            each.interrupt()
        raise
    finally:
        pool.shutdown()
        sys.setswitchinterval(interval)
    if is_limited:
        connection.execute("set external_threads = 1")
