"""Choosing the screen for a format, and writing it out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spatialiq.output import writing
from spatialiq.output.screens.document import Document
from spatialiq.output.screens.screen import Screen
from spatialiq.output.screens.terminal import Terminal


@contextmanager
def open_screen(form: str, output: Path | None) -> Iterator[Screen]:
    screen = Terminal(is_styled=writing.is_terminal(output)) if form == "table" else Document(form)
    yield screen
    writing.emit([screen.text()], output, is_data=form != "table")
