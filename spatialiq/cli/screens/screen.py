"""Headings, tables and paragraphs, and the way numbers are written in them."""

import io
import re
import shutil
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from spatialiq.answers.answer import is_significant
from spatialiq.cli.terminal import printable
from spatialiq.phrases import percent, points
from spatialiq.table import Record

WIDTH = 100
_RULE_UNDER_HEADINGS = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)

# Stands where a star could, to keep digits aligned. rich would strip a space, so it becomes one at the end.
NO_STAR = "\N{BRAILLE PATTERN BLANK}"

Cell = str | tuple[str, str]  # Text, or text and its style.


class Screen:
    def __init__(self, *, is_styled: bool) -> None:
        self._buffer = io.StringIO()
        self._console = Console(
            file=self._buffer, width=WIDTH, height=25, force_terminal=is_styled, force_jupyter=False
        )
        self._prose_width = min(WIDTH, shutil.get_terminal_size().columns) if is_styled else WIDTH

    def title(self, text: str) -> None:
        self.paragraph(text, "bold")

    def heading(self, text: str, style: str = "bold") -> None:
        self._console.print()
        self.paragraph(text, style)

    def paragraph(self, text: str, style: str = "", indent: int = 0) -> None:
        self._console.print(Padding(_text((text, style)), (0, 0, 0, indent), expand=False), width=self._prose_width)

    def legend(self, text: str) -> None:
        self.paragraph(text, "dim")

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[Cell]], *, indent: int = 0) -> None:
        """A heading that starts with `<` is a column of words, which wraps if it must. Numbers never do.

        A column with no text is left out.
        """
        cells = [[_text(cell) for cell in row] for row in rows]
        kept = [index for index in range(len(headings)) if any(row[index].plain for row in cells)]
        has_headings = any(heading.strip("<") for heading in headings)
        table = Table(
            box=_RULE_UNDER_HEADINGS if has_headings else None,
            show_header=has_headings,
            show_edge=False,
            pad_edge=False,
            padding=(0, 1, 0, 0) if has_headings else (0, 2, 0, 0),
            header_style="dim",
            border_style="dim",
        )
        for index in kept:
            heading, is_words = headings[index].removeprefix("<"), headings[index].startswith("<")
            table.add_column(
                _text(heading), justify="left" if is_words else "right", overflow="fold", no_wrap=not is_words
            )
        for row in cells:
            table.add_row(*(row[index] for index in kept))
        self._console.print(Padding(table, (0, 0, 0, indent), expand=False))

    def blank_line(self) -> None:
        self._console.print()

    def conclude(self, notes: Sequence[str], verdict: str) -> None:
        if notes:
            self.blank_line()
        for note in notes:
            self.paragraph(f"Note: {note}", "yellow")
        self.heading(verdict)

    def text(self) -> str:
        return re.sub(r" +$", "", self._buffer.getvalue().replace(NO_STAR, " "), flags=re.MULTILINE)


def _text(cell: Cell) -> Text:
    """Never markup: names come from files."""
    words, style = (cell, "") if isinstance(cell, str) else cell
    text = Text(printable(words), overflow="fold")
    text.stylize(style)
    return text


def rate(value: float | None) -> str:
    return "" if value is None else percent(value)


def interval(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{100 * low:z.1f} to {100 * high:z4.1f}"


def signed_interval(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{points(low)} to {points(high):>5}"


def whole(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def p_value(p: float | None) -> str:
    """A significant p never rounds up to 0.050."""
    return "" if p is None else "<0.001" if p < 0.001 else f"{min(p, 0.049) if p < 0.05 else p:.3f}"


def change(test: Record) -> Cell:
    """A difference in points, starred and coloured if it is significant."""
    if test["difference"] is None:
        return ""
    if is_significant(test):
        return f"{points(test['difference'])}*", "bold green" if test["difference"] > 0 else "bold red"
    return points(test["difference"]) + NO_STAR
