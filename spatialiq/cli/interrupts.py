"""Making Ctrl-C work during a long query, which DuckDB would otherwise finish first."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def interruptible() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard, told = socket.socketpair()
    told.setblocking(False)
    previous = signal.set_wakeup_fd(told.fileno())
    threading.Thread(target=_listen, args=[heard], daemon=True).start()
    try:
        yield
    except RuntimeError as error:
        if "Query interrupted" in str(error):  # When DuckDB notices the signal itself.
            raise click.Abort from error
        raise
    finally:
        signal.set_wakeup_fd(previous)
        told.close()


def _listen(heard: socket.socket) -> None:
    with heard:
        while signals := heard.recv(64):
            if signal.SIGINT in signals:
                from spatialiq.warehouse.engine import interrupt_all

                interrupt_all()
