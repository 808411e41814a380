"""The figures: one style, and one module per kind of chart. Each is drawn from the rows of its table alone."""

from pathlib import Path

from spatialiq.errors import SpatialIQError

FORMATS = ("png", "pdf", "svg")
# A PNG's text chunk that holds the hash of the table it was drawn from.
SOURCE_KEY = "spatialiq table sha256"


def format_of(path: Path) -> str:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise SpatialIQError(f"{path} does not say which kind of figure to draw. End it in .png, .pdf or .svg.")
    return form
