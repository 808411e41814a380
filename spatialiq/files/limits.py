"""The sizes past which a file is refused, so that a wrong file cannot use up the memory."""

from spatialiq.files.errors import BadFileError

WHOLE_BYTES = 1_000_000_000  # This holds for what is read whole: a workbook, one JSON value, or a member of a zip.
ROWS = 20_000_000
CELLS = 200_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 50_000_000  # A cell may hold a whole image, which is not stored.
BATCH_CHARACTERS = 4_000_000  # A table that is larger than this is read a batch at a time.
SAMPLE_BYTES = 32_000_000  # The encoding is judged by this much of a file.
# Results unpack to some tens of times their size. An archive may unpack to more only while it is small.
PACKING_RATIO = 200
SMALL_UNPACKED_BYTES = 250_000_000


def check(size: int, limit: int, unit: str, line: int | None = None) -> None:
    if size > limit:
        raise limit_error(limit, unit, line)


def check_unpacked(n_unpacked: int, n_packed: int) -> None:
    limit = max(SMALL_UNPACKED_BYTES, PACKING_RATIO * n_packed)
    if n_unpacked > limit:
        raise BadFileError(
            f"over the limit of {limit:,} bytes unpacked, for an archive of {n_packed:,} bytes. "
            "If it does hold results, unpack it or write it with less compression."
        )


def limit_error(limit: int, unit: str, line: int | None = None) -> BadFileError:
    return BadFileError(
        f"over the limit of {limit:,} {unit}. Keep one run to a file, without images or prompts.", line=line
    )
