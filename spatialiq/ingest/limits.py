"""Sizes past which a file is refused. A run of 80,000 scenes is about 35 MB, with 60 columns."""

from spatialiq.ingest.refusal import BadFileError

FILE_BYTES = 256_000_000  # Also what a .gz may unpack to.
WORKBOOK_BYTES = 1_000_000_000  # Unpacked. A workbook's XML is several times the size of the same CSV.
CELLS = 50_000_000
LINES = 5_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 100_000
JSON_LINE = 20_000_000  # A line may hold a whole image, which is not stored.


def check(size: int, limit: int, unit: str, line: int | None = None) -> None:
    if size > limit:
        raise exceeded(limit, unit, line)


def exceeded(limit: int, unit: str, line: int | None = None) -> BadFileError:
    return BadFileError(
        f"over the limit of {limit:,} {unit}. Keep one run to a file, without images or prompts.", line=line
    )
