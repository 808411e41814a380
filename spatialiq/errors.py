"""The one error that users see without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class SpatialIQError(Exception):
    """A refusal. The message names the cause and, where there is one, the way out."""


@contextmanager
def file_errors_as_refusals() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has had enough, which is no refusal.
    except OSError as error:
        raise SpatialIQError(f"{error.filename}: {error.strerror}." if error.filename else str(error)) from error


class PackageError(SpatialIQError):
    """A fault in the package's own SQL or in its list of outputs. No command goes on without mending it."""
