"""Small files that people write in an editor, such as SQL."""

from spatialiq.files.text import detect_encoding


def decode(content: bytes) -> str:
    """Return the text, or raise a UnicodeDecodeError."""
    return content.decode(detect_encoding(content))
