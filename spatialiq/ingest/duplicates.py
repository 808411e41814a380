"""Leaving one entry for each item, where a file has several."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

from spatialiq.files.cells import are_equal
from spatialiq.files.errors import BadFileError
from spatialiq.ingest.redaction import make_all_encodable
from spatialiq.phrases import count, quote
from spatialiq.readers.rows import ANSWER_COLUMNS, RunRows


def drop_duplicates(rows: RunRows, keep: str | None) -> tuple[RunRows, bool]:
    """Return the rows without duplicates, and whether any differed. Those are refused unless `keep` chooses."""
    first_rows = rows.frame.loc[~rows.frame.index.duplicated(), list(rows.key)]
    columns = (first_rows[name].tolist() for name in rows.key)
    keys = list(zip(*(make_all_encodable(each) if isinstance(each[0], str) else each for each in columns), strict=True))
    if len(set(keys)) == len(keys):
        return rows, False
    entries: dict[Hashable, list[Any]] = defaultdict(list)
    for row in rows.frame.itertuples(name="Row"):
        entries[row.Index].append(row)
    kept: dict[Hashable, int] = {}
    n_identical = n_differing = 0
    for key, entry in zip(keys, first_rows.index, strict=True):
        earlier = kept.setdefault(key, entry)
        if earlier == entry:
            continue
        difference = next(_describe_differences(entries[entry], entries[earlier]), None)
        if difference is None:
            n_identical += 1
            continue
        if keep is None:
            advice = rows.advise() or "Delete one, or choose with --duplicates first or last."
            raise BadFileError(
                f"the item {quote(key[0])} is also on line {entries[earlier][0].line}, and {difference}. {advice}",
                line=entries[entry][0].line,
            )
        n_differing += 1
        if keep == "last":
            kept[key] = entry
    notes = list(rows.notes)
    if n_identical:
        notes.append(f"{count(n_identical, 'identical repeated row')} collapsed")
    if n_differing:
        notes.append(f"{count(n_differing, 'differing repeated row')} dropped, keeping the {keep} of each")
    return replace(rows, frame=rows.frame[rows.frame.index.isin(list(kept.values()))], notes=notes), n_differing > 0


def _describe_differences(entry: list[Any], earlier: list[Any]) -> Iterator[str]:
    for row, other in zip(entry, earlier, strict=True):
        here, there = _list_values(row), _list_values(other)
        for name in here | there:
            if not are_equal(here.get(name, ""), there.get(name, "")):
                yield f"its {name} is {quote(here.get(name, ''))} here but {quote(there.get(name, ''))} there"


def _list_values(row: Any) -> dict[str, str]:
    """Return a row's cells as texts, under the names that a refusal gives them."""
    score = "" if math.isnan(row.score) else repr(row.score).removesuffix(".0")
    return {
        "task": row.task,
        f"score for {row.task}": score,
        **{f"{name} for {row.task}": str(getattr(row, name)) for name in ANSWER_COLUMNS},
        **{f"attribute {name}": value for name, value in row.attributes},
    }
