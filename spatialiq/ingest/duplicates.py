"""Rows that name the same item."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from spatialiq.ingest.cells import are_equal
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.sheet import Sheet
from spatialiq.phrases import count, quote


class Choice(NamedTuple):
    kept: list[int]  # The index of one row for each key.
    n_identical: int
    n_differing: int

    def notes(self, noun: str, keep: str | None, of_each: str = "of each") -> list[str]:
        identical = f"{count(self.n_identical, f'identical repeated {noun}')} collapsed"
        differing = f"{count(self.n_differing, f'differing repeated {noun}')} dropped, keeping the {keep} {of_each}"
        return [identical] * bool(self.n_identical) + [differing] * bool(self.n_differing)


def choose(keys: Sequence[Hashable], keep: str | None, difference: Callable[[int, int], BadFileError | None]) -> Choice:
    """`difference` holds a row against an earlier one. It is raised unless `keep` is `first` or `last`."""
    kept: dict[Hashable, int] = {}
    n_identical = n_differing = 0
    for row, key in enumerate(keys):
        earlier = kept.setdefault(key, row)
        if earlier == row:
            continue
        refusal = difference(row, earlier)
        if refusal is None:
            n_identical += 1
            continue
        if keep is None:
            raise refusal
        n_differing += 1
        if keep == "last":
            kept[key] = row
    return Choice(sorted(kept.values()), n_identical, n_differing)


def drop_repeats(sheet: Sheet, key: str, keep: str | None) -> bool:
    """Leave one row per key. Returns whether any differed."""
    keys = sheet.columns[key]
    if len(sheet.distinct(key)) == len(keys):
        return False

    def difference(row: int, earlier: int) -> BadFileError | None:
        for name, cells in sheet.columns.items():
            if not are_equal(cells[row], cells[earlier]):
                return BadFileError(
                    f"{key} {quote(keys[row])} has {quote(cells[row])} here but {quote(cells[earlier])} on line "
                    f"{sheet.lines[earlier]}. Delete one row, or choose with --duplicates first or last.",
                    line=sheet.lines[row],
                    column=name,
                )
        return None

    choice = choose(keys, keep, difference)
    sheet.keep_rows(choice.kept)
    sheet.notes += choice.notes("row", keep, f"of each {key}")
    return choice.n_differing > 0
