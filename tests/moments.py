"""The moments of a write, at each of which a command can be watched or killed.

python tests/moments.py N ARGUMENTS... runs `spatialiq ARGUMENTS...` and kills it at its Nth moment.
"""

import itertools
import os
import signal
import sys
import threading
from contextlib import contextmanager

_WRITERS = tuple(f"spatialiq.{name}" for name in ("warehouse.", "paths", "ingest.removal", "ingest.revision_store"))


@contextmanager
def at_every_moment(act):
    """Call `act` whenever a function of the code that writes begins, ends or yields."""

    def profile(frame, event, _):
        module = frame.f_globals.get("__name__", "")
        # Reading the package's own SQL takes many calls, and touches no warehouse.
        if event in ("call", "return") and module.startswith(_WRITERS) and ".sql_" not in module:
            act()

    def set_profile(function):
        threading.setprofile(function)
        sys.setprofile(function)

    set_profile(profile)
    try:
        yield
    finally:
        set_profile(None)


if __name__ == "__main__":
    from spatialiq.cli import main

    moments = itertools.count()
    with at_every_moment(lambda: next(moments) == int(sys.argv[1]) and os.kill(os.getpid(), signal.SIGKILL)):
        main(sys.argv[2:])
