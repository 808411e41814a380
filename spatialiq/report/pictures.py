"""The figures as the page shows them: at half the size, which is as sharp on a screen and under half the bytes."""

import base64
import io
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_EFFORT = 5  # More than for the files, since the page is to be mailed.
_IN_PAGE = re.compile(rb'<img data-png="(\w+)" width="(\d+)" height="(\d+)" src="([^"]+)"')


@dataclass(frozen=True)
class Picture:
    png_sha256: str
    width: int
    height: int
    source: str


def of_image(image: "Image", png_sha256: str) -> Picture:
    import numpy as np

    from spatialiq.figures import png, style

    small = image.reduce(2)
    pixels = np.frombuffer(small.tobytes("raw", "RGB"), np.uint8).reshape(small.height, small.width, 3)
    return Picture(png_sha256, *small.size, data_url("image/png", png.encode(pixels, style.DPI / 2, {}, _EFFORT)))


def of_png(png: bytes, sha256: str) -> Picture:
    from PIL import Image

    with Image.open(io.BytesIO(png)) as image:
        return of_image(image.convert("RGB"), sha256)


def in_page(page: bytes) -> dict[str, Picture]:
    """Those of an earlier page, by the hash of their PNG."""
    return {
        png.decode(): Picture(png.decode(), int(width), int(height), source.decode())
        for png, width, height, source in _IN_PAGE.findall(page)
    }


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
