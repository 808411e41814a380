"""Small files that people write in an editor, such as settings and SQL."""

import codecs


def decode(content: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows' tools save with a byte-order mark. Raises UnicodeDecodeError."""
    return content.decode("utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
