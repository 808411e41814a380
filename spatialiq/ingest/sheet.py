"""A result file as named columns of text, whatever kind of file it was."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import quote


@dataclass
class Sheet:
    columns: dict[str, Sequence[str]]
    lines: Sequence[int]
    notes: list[str]
    decimal_comma: bool
    open_column: str | None  # The column whose last cell no final newline closes.
    _distinct: dict[str, set[str]] = field(default_factory=dict)

    def add(self, name: str, cells: Sequence[str], distinct: set[str]) -> None:
        self.columns[name], self._distinct[name] = cells, distinct

    def distinct(self, name: str) -> set[str]:
        """Most columns have few, so a check reads these and not every cell."""
        if name not in self._distinct:
            self._distinct[name] = set(self.columns[name])
        return self._distinct[name]

    def convert(self, name: str, read: Callable[[str], str]) -> None:
        """Replace each cell of a column by `read` of it. A ValueError from `read` says what is wrong with a cell."""
        before = list(self.distinct(name))
        try:
            after = list(map(read, before))
        except ValueError:
            self._refuse_first(name, read)
            raise
        if after != before:
            self.columns[name] = list(map(dict(zip(before, after, strict=True)).__getitem__, self.columns[name]))
            self._distinct[name] = set(after)

    def _refuse_first(self, name: str, read: Callable[[str], str]) -> None:
        for line, cell in zip(self.lines, self.columns[name], strict=True):
            try:
                read(cell)
            except ValueError as error:
                raise BadFileError(str(error), line=line, column=name) from error

    def unify_spellings(self, name: str) -> None:
        """Spell a category one way, its commonest, so that `CUBE` in one row is no second kind of `cube`."""
        meanings = {cell: plain_spelling(cell) or cell for cell in self.distinct(name)}
        if len(set(meanings.values())) == len(meanings):
            return
        usual: dict[str, str] = {}
        spellings = {
            cell: usual.setdefault(meanings[cell], cell) for cell, _ in Counter(self.columns[name]).most_common()
        }
        self.notes += [f"{name} {quote(a)} read as {quote(b)}" for a, b in spellings.items() if a != b][:3]
        self.convert(name, spellings.__getitem__)

    def note_open_cell(self) -> None:
        if self.open_column:
            last = quote(self.columns[self.open_column][-1])
            self.notes.append(f"there is no final newline, so check that the last cell, {last}, is complete")

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, *cells in zip(self.lines, *self.columns.values(), strict=True):
            yield line, dict(zip(self.columns, cells, strict=True))

    def keep_rows(self, indexes: Sequence[int]) -> None:
        self.columns = {name: [cells[index] for index in indexes] for name, cells in self.columns.items()}
        self.lines = [self.lines[index] for index in indexes]
        self._distinct = {}


def plain_spelling(category: str) -> str:
    return unicodedata.normalize("NFKC", category).casefold().rstrip(".")
