"""How long-running work tells its caller where it is."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any

# Takes a step's name and its work, and yields the work back while showing how far it has got.
Track = Callable[[str, Sequence[Any]], Iterable[Any]]

# For what the user should hear about whichever command is running, such as a wait for a lock.
log = logging.getLogger("spatialiq")


def untracked(_name: str, work: Sequence[Any]) -> Iterable[Any]:
    return work
