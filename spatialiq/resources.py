"""How many threads and how much memory a command may use."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Self

from spatialiq.errors import SpatialIQError

_MOST_THREADS = 1024
_MOST_BYTES = 2**60
_LEAST_BYTES = 100_000_000  # Under this DuckDB cannot hold the blocks that one write has open.


@dataclass(frozen=True)
class Resources:
    """A limit of None leaves the choice to us."""

    threads: int | None = None
    memory_bytes: int | None = None

    @classmethod
    def parse(cls, threads: int | str | None = None, memory_limit: str | None = None) -> Self:
        """Take the limits that the caller gives, or else those in the environment."""
        if threads is None:
            threads = os.environ.get("SPATIALIQ_THREADS") or None
        if memory_limit is None:
            memory_limit = os.environ.get("SPATIALIQ_MEMORY_LIMIT") or None
        return cls(None if threads is None else _count(threads), None if memory_limit is None else _size(memory_limit))

    def fitting(self, bytes_each: int) -> int:
        """Return how many things of this size fit in the memory limit, and at least one."""
        return max(1, (self.memory_bytes or _MOST_BYTES) // bytes_each)

    @contextmanager
    def applied(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Resources] = ContextVar("resources")


def current() -> Resources:
    return _current.get(None) or Resources.parse()


def _count(threads: int | str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", str(threads).strip()) or not 1 <= int(threads) <= _MOST_THREADS:
        raise SpatialIQError(f"The number of threads must be from 1 to {_MOST_THREADS:,}, not {threads!r}.")
    return int(threads)


def _size(limit: str) -> int:
    size = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?([KMGT])(I?)B?", str(limit).strip().upper())
    if not size:
        raise SpatialIQError(f"The memory limit must be a size such as 4GB or 512MiB, not {limit!r}.")
    n_bytes = int(float(size[1]) * (1024 if size[3] else 1000) ** ("KMGT".index(size[2]) + 1))
    if n_bytes < _LEAST_BYTES:
        raise SpatialIQError(f"The memory limit must be at least 100MB, not {limit!r}.")
    return min(n_bytes, _MOST_BYTES)
