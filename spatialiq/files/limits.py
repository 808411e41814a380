"""The sizes past which a file is refused, so that a wrong file cannot use up the memory."""

from spatialiq.files.errors import BadFileError

FILE_BYTES = 256_000_000  # This holds for whatever is read whole, also once it is unpacked.
WORKBOOK_BYTES = 1_000_000_000  # A workbook's XML is several times the size of the same table as CSV.
CELLS = 50_000_000
LINES = 5_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 100_000
JSON_LINE = 20_000_000  # A line may hold a whole image, which is not stored.


def check(size: int, limit: int, unit: str, line: int | None = None) -> None:
    if size > limit:
        raise limit_error(limit, unit, line)


def limit_error(limit: int, unit: str, line: int | None = None) -> BadFileError:
    return BadFileError(
        f"over the limit of {limit:,} {unit}. Keep one run to a file, without images or prompts.", line=line
    )
