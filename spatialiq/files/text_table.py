"""A result file as named columns of text, whatever kind of file it was."""

import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from spatialiq.files.errors import BadFileError
from spatialiq.phrases import quote

_MOST_CELLS_SHARED = 500_000


@dataclass
class TextTable:
    columns: dict[str, Sequence[str]]
    lines: Sequence[int]
    notes: list[str]
    has_decimal_commas: bool
    possibly_truncated_column: str | None = None  # The file ends in this column, with no final newline.
    titles: dict[str, str] = field(default_factory=dict)  # This has each column's name as the file spells it.
    _distinct: dict[str, set[str]] = field(default_factory=dict)

    def distinct(self, name: str) -> set[str]:
        """Return a column's different cells. Most columns have few, so checks read these and not every cell."""
        if name not in self._distinct:
            self._distinct[name] = set(self.columns[name])
        return self._distinct[name]

    def get_column(self, name: str) -> Sequence[str]:
        """A column that the table lacks reads as blank."""
        return self.columns.get(name) or [""] * len(self.lines)

    def set_column(self, name: str, cells: Sequence[str]) -> None:
        self.columns[name] = cells
        self._distinct.pop(name, None)

    def convert(self, name: str, parse: Callable[[str], str]) -> None:
        """Replace each cell of a column by `parse` of it. A ValueError from `parse` says what is wrong with a cell."""
        before = list(self.distinct(name))
        try:
            after = list(map(parse, before))
        except ValueError:
            self._refuse_first_bad_cell(name, parse)
            raise
        if after != before:
            self.columns[name] = list(map(dict(zip(before, after, strict=True)).__getitem__, self.columns[name]))
            self._distinct[name] = set(after)

    def _refuse_first_bad_cell(self, name: str, parse: Callable[[str], str]) -> None:
        for line, cell in zip(self.lines, self.columns[name], strict=True):
            try:
                parse(cell)
            except ValueError as error:
                raise BadFileError(str(error), line=line, column=name) from error

    def unify_spellings(self, name: str) -> None:
        """Spell each category in its commonest way, so that `CUBE` in one row is not a second kind of `cube`."""
        meanings = {cell: fold_spelling(cell) or cell for cell in self.distinct(name)}
        if len(set(meanings.values())) == len(meanings):
            return
        usual: dict[str, str] = {}
        spellings = {
            cell: usual.setdefault(meanings[cell], cell) for cell, _ in Counter(self.columns[name]).most_common()
        }
        self.notes += [f"{name} {quote(a)} read as {quote(b)}" for a, b in spellings.items() if a != b][:3]
        self.convert(name, spellings.__getitem__)

    def note_possible_truncation(self) -> None:
        if self.possibly_truncated_column:
            last = quote(self.columns[self.possibly_truncated_column][-1])
            self.notes.append(f"there is no final newline, so check that the last cell, {last}, is complete")

    def iter_rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, *cells in zip(self.lines, *self.columns.values(), strict=True):
            yield line, dict(zip(self.columns, cells, strict=True))


def join_tables(batches: Iterable[TextTable]) -> TextTable:
    """Put a file's batches together. A column that some of them lack is blank there."""
    remaining = iter(batches)
    first = next(remaining)
    if (second := next(remaining, None)) is None:
        return first
    columns: dict[str, list[str]] = {}
    known: dict[str, dict[str, str]] = defaultdict(dict)
    lines, joined = array("q"), TextTable({}, [], [], first.has_decimal_commas)
    for batch in chain([first, second], remaining):
        for name in columns | batch.columns:
            if name not in columns:
                columns[name] = [""] * len(lines)
            columns[name].extend(_share_equal_cells(batch.get_column(name), known[name]))
        lines.extend(batch.lines)
        joined.notes += [note for note in batch.notes if note not in joined.notes]
        joined.titles |= batch.titles
        joined.possibly_truncated_column = batch.possibly_truncated_column
    return replace(joined, columns=dict(columns), lines=lines)


def _share_equal_cells(cells: Sequence[str], known: dict[str, str]) -> Iterator[str]:
    """Most columns have few different cells, and one object for each takes far less memory."""
    if len(known) > _MOST_CELLS_SHARED:
        known.clear()
    return map(known.setdefault, cells, cells)


def fold_spelling(category: str) -> str:
    """Return a text that is the same for all spellings of a category."""
    return unicodedata.normalize("NFKC", category).casefold().rstrip(".")
