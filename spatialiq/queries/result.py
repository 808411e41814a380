"""What every query returns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from spatialiq.errors import SpatialIQError
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection, fetch_as
from spatialiq.warehouse.sql_folders import sql_files

_Row = TypeVar("_Row")

NoteKind = Literal[
    "adjusted",
    "advice",
    "blanks",
    "caution",
    "fall",
    "incomparable",
    "left_out",
    "partial",
    "sampling",
    "seeds",
    "simulated",
    "slight_fault",
    "thin_evidence",
    "untested",
    "warnings",
]


class NothingToShowError(SpatialIQError):
    """None of the runs has the score that a question is about. A report leaves that answer out."""


@dataclass(frozen=True)
class Note:
    """Something that a reader must know before citing a result."""

    kind: NoteKind
    text: str
    run_ids: Sequence[int] = ()  # The runs that it is about, if it is not about them all.


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    title: str
    verdict: str  # One plain sentence.
    notes: list[Note]
    is_simulated: bool

    @abstractmethod
    def to_table(self) -> Table:
        """Return the public form: the rows that `--format csv` and the Python interface give."""


def run_query(row_type: type[_Row], connection: Connection, name: str, **parameters: object) -> list[_Row]:
    """Run a file of `sql/queries/`. Its columns must be the fields of `row_type`."""
    return fetch_as(row_type, connection, sql_files("queries")[name], parameters)
