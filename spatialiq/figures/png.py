"""PNG files. Pillow tries five filters on every row, which took longer than drawing, and a chart needs none."""

import struct

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

Pixels = NDArray[np.uint8]  # Rows of RGB or RGBA.

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {3: 2, 4: 6}  # By the number of channels.
_NO_FILTER = b"\0"


def encode(pixels: Pixels, dpi: float, texts: dict[str, str], effort: int = 2) -> bytes:
    height, width, n_channels = pixels.shape
    per_metre = round(dpi / 0.0254)
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[n_channels], 0, 0, 0)),
        (b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
        *(_text_chunk(key, text) for key, text in texts.items()),
        (b"IDAT", _compressed(pixels, effort)),
        (b"IEND", b""),
    ]
    return _SIGNATURE + b"".join(_framed(*chunk) for chunk in chunks)


def _framed(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))


def _text_chunk(key: str, text: str) -> tuple[bytes, bytes]:
    if text.isascii():
        return b"tEXt", f"{key}\0{text}".encode()
    return b"iTXt", f"{key}\0\0\0\0\0{text}".encode()


def _compressed(rows: Pixels, effort: int) -> bytes:
    compressor = zlib_ng.compressobj(effort)  # ISA-L is quicker, but its bytes vary from call to call.
    return b"".join([*(compressor.compress(_NO_FILTER + row.tobytes()) for row in rows), compressor.flush()])
