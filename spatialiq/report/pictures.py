"""The figures as the page shows them: at half the size, which is as sharp on a screen and a fifth of the bytes."""

import base64
import io
import math
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_WEBP_MOST_PIXELS = 16_383  # On a side.
_IN_PAGE = re.compile(rb'<img data-png="(\w+)" width="(\d+)" height="(\d+)" src="([^"]+)"')


@dataclass(frozen=True)
class Picture:
    png_sha256: str
    width: int
    height: int
    source: str


def of_image(image: "Image", png_sha256: str) -> Picture:
    small = image.reduce(max(2, math.ceil(max(image.size) / _WEBP_MOST_PIXELS)))
    content = io.BytesIO()
    small.save(content, "webp", lossless=True, method=1, quality=10)
    return Picture(png_sha256, *small.size, data_url("image/webp", content.getvalue()))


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
