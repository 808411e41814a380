"""Drawing one figure from a description that is complete in itself, so that another process can do it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from spatialiq.errors import PackageError
from spatialiq.figures import SOURCE_KEY
from spatialiq.figures.cells import Rows
from spatialiq.figures.runs import Cast
from spatialiq.report import pictures
from spatialiq.table import Record
from spatialiq.warehouse import seeds


@dataclass(frozen=True)
class Figure:
    """All that its files depend on, but for the code."""

    table: str
    table_sha256: str
    chart: str
    cast: Cast
    title: str
    remarks: str  # These follow the chart's own caption.
    notice: str


@dataclass(frozen=True)
class Painted:
    files: dict[str, bytes]  # By format.
    picture: pictures.Picture | None
    notes: list[str]


class UnreadableTableError(Exception):
    """Its arguments are the table and the problem."""


def warm_up() -> Callable[[], None]:
    """For a process that will draw. Loading matplotlib takes as long as a figure, and DuckDB is spared it."""
    return partial(_warm_up, {name: seeds.seed(name) for name in ("tasks", "bundles", "factors", "bins")})


def _warm_up(known: dict[str, list[Record]]) -> None:
    seeds.supply(known)
    import_module("spatialiq.figures.charts")


def paint(figure: Figure, rows: Rows, forms: list[str], is_for_page: bool) -> Painted:
    from PIL import Image

    from spatialiq.figures import style
    from spatialiq.figures.charts import CHARTS

    if figure.chart not in CHARTS:
        raise PackageError(f"outputs.toml names the chart {figure.chart}: use one of {', '.join(CHARTS)}.")
    with style.applied() as notes:
        try:
            page = CHARTS[figure.chart](rows, figure.cast)
        except (KeyError, ValueError, IndexError) as error:
            raise UnreadableTableError(
                figure.table, f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            ) from error
        page.caption = " ".join(filter(None, [page.caption, figure.remarks]))
        page.finish(figure.title, figure.notice)
        files = {form: page.render(form, {SOURCE_KEY: figure.table_sha256}) for form in forms}
    picture = None
    if is_for_page and "png" in files:
        height, width, _ = page.pixels.shape
        image = Image.frombuffer("RGBX", (width, height), page.pixels, "raw", "RGBX", 0, 1)
        picture = pictures.of_image(image, hashlib.sha256(files["png"]).hexdigest())
    return Painted(files, picture, notes)
