"""A screen in 100 columns of text."""

import io
import re
import shutil
from typing import Literal

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from spatialiq.escapes import printable
from spatialiq.output.readable import column_blocks
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen, Styled

WIDTH = 100
_NARROWEST = 50
_WORDS_WIDTH, _REMARK_WIDTH = 22, 8  # A column of words, or one without a heading, is not squeezed below these.
_RULE_UNDER_HEADINGS = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


class Terminal(Screen):
    splits_wide_tables = True

    def __init__(self, *, is_styled: bool) -> None:
        self._width = max(_NARROWEST, min(WIDTH, shutil.get_terminal_size().columns)) if is_styled else WIDTH
        self._buffer = io.StringIO()
        self._console = Console(
            file=self._buffer, width=self._width, height=25, force_terminal=is_styled, force_jupyter=False
        )

    def paragraph(self, text: str, style: str = "", indent: int = 0) -> None:
        self._console.print(Padding(_text(text, style), (0, 0, 0, indent), expand=False))

    def code(self, text: str) -> None:
        self._buffer.write(printable(text.rstrip()) + "\n")

    def blank_line(self) -> None:
        self._console.print()

    def mark_best(self, text: str) -> Cell:
        """Styles are lost in a pipe or a file, so the marks are characters."""
        return f"> {text}", "bold"

    def mark_tied(self, text: str) -> Cell:
        return f"= {text}"

    def describe_marks(self) -> tuple[str, str]:
        return '">"', '"="'

    def text(self) -> str:
        return re.sub(r" +$", "", self._buffer.getvalue().replace(NO_STAR, " "), flags=re.MULTILINE)

    def _table(
        self, headings: list[str], is_numeric: list[bool], rows: list[list[Styled]], indent: int, is_keyed: bool
    ) -> None:
        """Where wrapping the words is not enough, the last columns continue below, beside a repeat of the names."""
        widths = [
            max(cell_len(line) for text in (heading, *(row[index][0] for row in rows)) for line in text.split("\n"))
            for index, heading in enumerate(headings)
        ]
        is_whole = [(is_keyed and widths[0] < self._width - 15) or is_numeric[0], *is_numeric[1:]]
        least = [
            width if whole else min(width, _WORDS_WIDTH if heading else _REMARK_WIDTH)
            for width, whole, heading in zip(widths, is_whole, headings, strict=True)
        ]
        blocks = [list(range(len(headings)))]
        if any(is_numeric):
            blocks = column_blocks(
                least, is_numeric.index(False) if False in is_numeric[:3] else 0, self._width - indent
            )
        if len(blocks) > 1 and not any(headings[index] for index in blocks[-1][1:]):
            # A remark is better squeezed in than set apart, unless that would leave no room for a word.
            room = self._width - indent - sum(least[index] + 2 for index in blocks[-2] if is_whole[index])
            if room >= _REMARK_WIDTH * sum(not is_whole[index] for index in blocks[-2] + blocks[-1][1:]):
                blocks[-2:] = [blocks[-2] + blocks[-1][1:]]
        for block in blocks:
            table = Table(
                box=_RULE_UNDER_HEADINGS if any(headings) else None,
                show_header=any(headings),
                show_edge=False,
                pad_edge=False,
                padding=(0, 1 if any(headings) else 2, 0, 0),
                header_style="dim",
                border_style="dim",
            )
            for index in block:
                justify: Literal["left", "right"] = "right" if is_numeric[index] else "left"
                table.add_column(_text(headings[index]), justify=justify, overflow="fold", no_wrap=is_whole[index])
            for row in rows:
                table.add_row(*(_text(*row[index]) for index in block))
            self._console.print(Padding(table, (int(block is not blocks[0]), 0, 0, indent), expand=False))


def _text(words: str, style: str = "") -> Text:
    """Never markup: names come from files."""
    text = Text(printable(words), overflow="fold")
    text.stylize(style)
    return text
