"""Naming the key behind a fault in a definition."""

import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import quote


class BadKeyError(Exception):
    """A definition has a fault at the key with this path."""

    def __init__(self, path: Iterable[str | int], problem: str) -> None:
        parts = [part if re.fullmatch(r"[\w-]+", part) else quote(part) for part in path if isinstance(part, str)]
        super().__init__(f"{'.'.join(parts)}: {problem}")

    def in_file(self, source: str) -> SpatialIQError:
        return SpatialIQError(f"{source}, {self}")


def refuse_cycles(graph: dict[str, list[str]], table: str, key: str) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise BadKeyError([table, cycle[0], key], f"there is a cycle, {' -> '.join(cycle)}.") from None
