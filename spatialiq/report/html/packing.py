"""Data and pictures inside the page, kept small enough for the page to be mailed."""

import base64
import gzip
import io
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

_MOST_PICTURE_BYTES = 9_000_000


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    url: str


def pack(content: bytes) -> str:
    """Return text that the page's `unpack` turns back into these bytes."""
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def make_data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def shrink_figure(png: bytes) -> Picture:
    """At half the size and in 256 colours, a figure is as sharp on a screen and takes a tenth of the bytes."""
    with Image.open(io.BytesIO(png)) as image:
        small = on_white(image.reduce(2)).quantize(method=Image.Quantize.MAXCOVERAGE)
    file = io.BytesIO()
    small.save(file, "png")
    return Picture(small.width, small.height, make_data_url("image/png", file.getvalue()))


def on_white(image: Image.Image) -> Image.Image:
    """Return the picture in RGB, with white behind any part that is transparent."""
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def keep_within_budget(pictures: Mapping[str, Picture]) -> dict[str, Picture]:
    """Leave out the largest figures if all of them are too much. Those are of very many runs, and hard to read."""
    kept, size = {}, 0
    for name in sorted(pictures, key=lambda name: len(pictures[name].url)):
        size += len(pictures[name].url)
        if size <= _MOST_PICTURE_BYTES:
            kept[name] = pictures[name]
    return kept
