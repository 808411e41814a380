"""Tables as text. Each form takes the columns and batches of rows, and yields text as it goes."""

from collections.abc import Iterable, Sequence
from typing import Any

Batches = Iterable[Sequence[Sequence[Any]]]
