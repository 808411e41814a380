"""A result file as named columns of text, whatever kind of file it was."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import quote


@dataclass
class Sheet:
    columns: dict[str, Sequence[str]]
    lines: Sequence[int]
    notes: list[str]
    decimal_comma: bool
    open_column: str | None  # The column whose last cell no final newline closes.

    def convert(self, name: str, read: Callable[[str], str]) -> None:
        """Replace each cell of a column by `read` of it. A ValueError from `read` says what is wrong with a cell."""
        cells = self.columns[name]
        converted = {}
        for cell in dict.fromkeys(cells):
            try:
                converted[cell] = read(cell)
            except ValueError as error:
                raise BadFileError(str(error), line=self.lines[cells.index(cell)], column=name) from error
        if any(before != after for before, after in converted.items()):
            self.columns[name] = [converted[cell] for cell in cells]

    def unify_spellings(self, name: str) -> None:
        """Spell a category one way, its commonest, so that `CUBE` in one row is no second kind of `cube`."""
        usual: dict[str, str] = {}
        spellings = {
            cell: usual.setdefault(unicodedata.normalize("NFKC", cell).casefold().rstrip(".") or cell, cell)
            for cell, _ in Counter(self.columns[name]).most_common()
        }
        self.notes += [f"{name} {quote(a)} read as {quote(b)}" for a, b in spellings.items() if a != b][:3]
        self.convert(name, spellings.__getitem__)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, *cells in zip(self.lines, *self.columns.values(), strict=True):
            yield line, dict(zip(self.columns, cells, strict=True))

    def keep_rows(self, indexes: Sequence[int]) -> None:
        self.columns = {name: [cells[index] for index in indexes] for name, cells in self.columns.items()}
        self.lines = [self.lines[index] for index in indexes]
