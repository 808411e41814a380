"""Running many small statements side by side. DuckDB gives a table of under 122,880 rows to one thread."""

import sys
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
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
    first: Container[str] = (),
) -> None:
    """Do the work for each name, once all that it needs is done.

    Those named `first` go before the others that are ready, and then the heads of the longest chains. Started late,
    either would keep one core busy after the rest are done.
    """
    chains = _longest_chains(needs)
    places = {name: (name not in first, -chains[name]) for name in needs}
    with closing(_as_finished(connection, needs, work, places)) as finished:
        for _ in zip(finished, track(list(needs)), strict=True):
            pass


def _as_finished(
    connection: Connection,
    needs: Mapping[str, Iterable[str]],
    work: Callable[[Connection, str], None],
    places: Mapping[str, tuple[bool, int]],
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
        siblings = [stack.enter_context(engine.cursor(connection)) for _ in range(n_at_once(connection))]
        for sibling in siblings:
            idle.put(sibling)
        pool = stack.enter_context(threads_for(siblings, n_busy=len(siblings), connection=connection))
        running: set[Future[str]] = set()
        ready: list[str] = []
        while order.is_active():
            ready = sorted([*ready, *order.get_ready()], key=places.__getitem__)
            while ready and len(running) <= len(siblings):
                running.add(pool.submit(do, ready.pop(0)))
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for name in map(Future.result, finished):
                order.done(name)
                yield name


def _longest_chains(needs: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """For each name, how many others must follow it, one after another."""
    chains = dict.fromkeys(needs, 0)
    for name in reversed(list(TopologicalSorter(needs).static_order())):
        for needed in needs[name]:
            chains[needed] = max(chains[needed], chains[name] + 1)
    return chains


def n_at_once(connection: Connection) -> int:
    return min(_n_threads(connection), resources.current().fitting(_BYTES_EACH), _MOST_AT_ONCE)


@contextmanager
def threads_for(users: list[Connection], *, n_busy: int, connection: Connection) -> Iterator[ThreadPoolExecutor]:
    """A thread for each connection. `n_busy` threads of ours will be at work, which count against --threads."""
    # DuckDB takes Python's lock between the steps of a statement, and would wait 5 ms for it each time.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(min(interval, 0.0002))
    threads = _n_threads(connection)
    # DuckDB counts on one caller. Splitting a statement over cores that are taken would only add work.
    connection.execute(f"set threads = {threads - n_busy + 1}")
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
    connection.execute(f"set threads = {threads}")


def _n_threads(connection: Connection) -> int:
    return int(engine.fetch_value(connection, "select current_setting('threads')"))
