"""Headings, tables and paragraphs, for a terminal or for a document."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

# Stands where a star could, to keep digits aligned. rich would strip a space, so it becomes one at the end.
NO_STAR = "\N{BRAILLE PATTERN BLANK}"

Styled = tuple[str, str]  # Text, and a style of rich's.
Cell = str | Styled


class Screen(ABC):
    splits_wide_tables = False

    def title(self, text: str) -> None:
        self.paragraph(text, "bold")

    def heading(self, text: str, style: str = "bold") -> None:
        self.blank_line()
        self.paragraph(text, style)

    def legend(self, text: str) -> None:
        self.paragraph(text, "dim")

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[Cell]], *, indent: int = 0, is_keyed: bool = False
    ) -> None:
        """A heading that starts with `<` is a column of words, which wraps if it must. Numbers never do, nor the
        first column of a keyed table. A column with no text is left out.
        """
        cells = [[(cell, "") if isinstance(cell, str) else cell for cell in row] for row in rows]
        kept = [index for index in range(len(headings)) if any(row[index][0] for row in cells)]
        if kept:
            self._table(
                [headings[index].removeprefix("<") for index in kept],
                [not headings[index].startswith("<") for index in kept],
                [[row[index] for index in kept] for row in cells],
                indent,
                is_keyed,
            )

    def conclude(self, notes: Sequence[str], verdict: str) -> None:
        if notes:
            self.blank_line()
        for note in notes:
            self.paragraph(f"Note: {note}", "yellow")
        self.heading(verdict)

    @abstractmethod
    def mark_best(self, text: str) -> Cell: ...

    @abstractmethod
    def mark_tied(self, text: str) -> Cell: ...

    @abstractmethod
    def describe_marks(self) -> tuple[str, str]:
        """Return what a legend calls those two marks."""

    @abstractmethod
    def paragraph(self, text: str, style: str = "", indent: int = 0) -> None: ...

    @abstractmethod
    def code(self, text: str) -> None: ...

    @abstractmethod
    def blank_line(self) -> None: ...

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def _table(
        self, headings: list[str], is_numeric: list[bool], rows: list[list[Styled]], indent: int, is_keyed: bool
    ) -> None: ...
