"""One run of a table, as columns: its hash, what its rows disagree on, and its frame."""

import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

import numpy as np

from spatialiq.readers.evaluations import Request
from spatialiq.readers.rows import (
    ANSWER_COLUMNS,
    FINISH_REASON_NAMES,
    NO_REPEAT,
    Attributes,
    collect_finish_reasons,
    make_frame,
    number_repeats,
    pair_attributes,
)
from spatialiq.readers.runs import Settings
from spatialiq.readers.scans import Disagreement

if TYPE_CHECKING:
    from pandas import DataFrame

_FLOAT_ID = re.compile(r"[0-9]+\.0")
_ROWS_PER_HASH = 500


@dataclass(frozen=True)
class TableRun:
    defaults: Settings
    lines: Sequence[int]
    columns: dict[str, Sequence[Any]]  # These are keyed by role.
    attributes: dict[str, Sequence[str]]
    has_ids_per_task: bool

    @cached_property
    def items(self) -> Sequence[str]:
        return self._with_tasks(_drop_point_zero(self.columns["item"]))

    @cached_property
    def clusters(self) -> Sequence[str]:
        return _drop_point_zero(self.columns["cluster"]) if "cluster" in self.columns else self.items

    def list_keys(self) -> Iterator[tuple[str, str, int]]:
        """Yield what sets each row apart."""
        tasks = map(str.casefold, self.columns["task"])
        return zip(self.items, tasks, self.columns.get("repeat", repeat(NO_REPEAT)), strict=False)

    def hash_rows(self) -> str:
        """Hash a run's own rows, so that adding a model to the file leaves the others unchanged.

        Stored hashes are of this very text. Any change to it would give every stored run a new revision.
        """
        items = self._with_tasks(self.columns["item"])
        clusters = self.columns.get("cluster", items)
        scores = {cell: float(cell) if cell else None for cell in set(self.columns["score"])}
        fields: dict[str, Iterable[Any] | None] = {"item": items, "cluster": clusters, "task": self.columns["task"]}
        fields |= {"score": map(scores.__getitem__, self.columns["score"])}
        fields |= {name: self.columns.get(name) for name in ANSWER_COLUMNS}
        attributes = {"cluster": clusters, **self.attributes}
        repeats = {"repeat": self.columns["repeat"]} if "repeat" in self.columns else {}
        # The text is Python's own for a list with a dict for each row.
        entries = ["'line': 0", *_write_entries(fields), f"'attributes': {{{', '.join(_write_entries(attributes))}}}"]
        template = f"{{{', '.join([*entries, *_write_entries(repeats)])}}}"
        columns = [cells for cells in (*fields.values(), *attributes.values(), *repeats.values()) if cells is not None]
        rows, digest, separator = map(template.__mod__, zip(*columns, strict=True)), hashlib.sha256(), "["
        while batch := list(islice(rows, _ROWS_PER_HASH)):
            digest.update((separator + ", ".join(batch)).encode(errors="replace"))
            separator = ", "
        digest.update(b"]")
        return digest.hexdigest()

    def find_disagreements(self) -> dict[str, Disagreement]:
        """Only an item's first row of attributes is stored, so this records which ones its other rows contradict."""
        if len(set(self.items)) == len(self.items):
            return {}
        first_rows: dict[str, int] = {}
        firsts = (first_rows.setdefault(item, row) for row, item in enumerate(self.items))
        later = [(row, first) for row, first in enumerate(firsts) if row != first]
        found = {}
        for name, values in ({"cluster": self.clusters} | self.attributes).items():
            for row, first in (pair for pair in later if values[pair[0]] != values[pair[1]]):
                found[name] = Disagreement(
                    self.items[row], self.lines[row], values[row], self.lines[first], values[first]
                )
                break
        return found

    def to_frame(self) -> "DataFrame":
        blanks = [""] * len(self.lines)
        scores = {cell: float(cell) if cell else math.nan for cell in set(self.columns["score"])}
        columns = dict.fromkeys(ANSWER_COLUMNS, blanks) | self.columns
        columns |= {"line": self.lines, "item": self.items, "cluster": self.clusters}
        columns |= {
            "score": list(map(scores.__getitem__, self.columns["score"])),
            "attributes": self._pair_attributes(),
        }
        return make_frame(columns, np.arange(len(self.lines)))

    def list_requests(self) -> dict[tuple[str, int], Request]:
        """An item keeps only its first row's attributes, but any of its rows may have been cut off."""
        reasons = next((self.attributes[name] for name in FINISH_REASON_NAMES if name in self.attributes), ())
        repeats = self.columns.get("repeat", repeat(NO_REPEAT))
        return collect_finish_reasons(zip(self.items, repeats, reasons, strict=False))

    def _with_tasks(self, ids: Sequence[str]) -> Sequence[str]:
        if not self.has_ids_per_task:
            return ids
        return [f"{task.casefold()}/{each}" for task, each in zip(self.columns["task"], ids, strict=True)]

    def _pair_attributes(self) -> list[Attributes]:
        named = {"cluster": self.clusters} | self.attributes
        return pair_attributes(named, len(self.lines))


def align_repeats(runs: Sequence[TableRun]) -> list[TableRun]:
    """A `repeat` column may tell rows apart only once the shards are together, and is then a role in all of them."""
    keys = [key[:2] for run in runs for key in run.list_keys()]
    if len(set(keys)) == len(keys) or not all("repeat" in run.columns | run.attributes for run in runs):
        return list(runs)
    cells = [cell for run in runs for cell in run.attributes.get("repeat", ())]
    numbers = dict(zip(cells, number_repeats(cells), strict=True))
    return [
        replace(
            run,
            columns={"repeat": [numbers[cell] for cell in run.attributes.get("repeat", ())]} | run.columns,
            attributes={name: values for name, values in run.attributes.items() if name != "repeat"},
        )
        for run in runs
    ]


def concatenate(runs: Sequence[TableRun]) -> TableRun:
    """Return the shards of a run as one."""

    def join(parts: list[dict[str, Sequence[Any]]]) -> dict[str, Sequence[Any]]:
        return {
            name: [
                cell for part, run in zip(parts, runs, strict=True) for cell in part.get(name, [""] * len(run.lines))
            ]
            for name in dict.fromkeys(chain.from_iterable(parts))
        }

    if len(runs) == 1:
        return runs[0]
    runs = align_repeats(runs)
    lines = list(chain.from_iterable(run.lines for run in runs))
    columns = join([run.columns | {"item": _drop_point_zero(run.columns["item"])} for run in runs])
    return TableRun(runs[0].defaults, lines, columns, join([run.attributes for run in runs]), runs[0].has_ids_per_task)


def _write_entries(columns: Mapping[str, object]) -> list[str]:
    """Return a dict's entries as text, with `%r` for each cell. A column that the table lacks is None in every row."""
    return [f"{repr(name).replace('%', '%%')}: {'None' if cells is None else '%r'}" for name, cells in columns.items()]


def _drop_point_zero(ids: Sequence[str]) -> Sequence[str]:
    """One blank cell is enough for pandas to write the id 4 as 4.0. A table that has both means two things by them."""
    if ".0\n" not in "\n".join([*ids, ""]):
        return ids
    distinct = set(ids)
    digits = {each: each[:-2] for each in filter(_FLOAT_ID.fullmatch, distinct) if each[:-2] not in distinct}
    return [digits.get(each, each) for each in ids] if digits else ids
