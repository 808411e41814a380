"""PNG files. Pillow tries five filters on every row, which took longer than drawing; one serves a chart as well."""

import struct

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

Pixels = NDArray[np.uint8]  # Rows of RGBA.

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LESS_THE_ROW_ABOVE = 2
_ROWS_AT_ONCE = 64


def encode(pixels: Pixels, dpi: float, texts: dict[str, str]) -> bytes:
    height, width, _ = pixels.shape
    per_metre = round(dpi / 0.0254)
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)),
        (b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
        *(_text_chunk(key, text) for key, text in texts.items()),
        (b"IDAT", _compressed(pixels.reshape(height, -1))),
        (b"IEND", b""),
    ]
    return _SIGNATURE + b"".join(_framed(*chunk) for chunk in chunks)


def _framed(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))


def _text_chunk(key: str, text: str) -> tuple[bytes, bytes]:
    if text.isascii():
        return b"tEXt", f"{key}\0{text}".encode()
    return b"iTXt", f"{key}\0\0\0\0\0{text}".encode()


def _compressed(rows: Pixels) -> bytes:
    compressor, parts = zlib_ng.compressobj(2), []  # ISA-L is quicker, but its bytes vary from call to call.
    above = np.zeros_like(rows[0])
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        block = rows[start : start + _ROWS_AT_ONCE]
        filtered = np.empty((len(block), 1 + len(above)), dtype=np.uint8)
        filtered[:, 0] = _LESS_THE_ROW_ABOVE
        filtered[0, 1:] = block[0] - above
        np.subtract(block[1:], block[:-1], out=filtered[1:, 1:])
        parts.append(compressor.compress(filtered.tobytes()))
        above = block[-1]
    return b"".join([*parts, compressor.flush()])
