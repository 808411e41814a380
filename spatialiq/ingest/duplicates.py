"""Rows that name the same item."""

from spatialiq.ingest.cells import are_equal
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.sheet import Sheet
from spatialiq.phrases import count, quote


def drop_repeats(sheet: Sheet, key: str, keep: str | None) -> bool:
    """Leave one row per key. Rows that differ need `keep`, `first` or `last`. Returns whether any differed."""
    keys = sheet.columns[key]
    if len(set(keys)) == len(keys):
        return False
    kept: dict[str, int] = {}
    identical = differing = 0
    for row, value in enumerate(keys):
        earlier = kept.setdefault(value, row)
        if earlier == row:
            continue
        name = next((name for name, cells in sheet.columns.items() if not are_equal(cells[row], cells[earlier])), None)
        if name is None:
            identical += 1
            continue
        if keep is None:
            cells = sheet.columns[name]
            raise BadFileError(
                f"{key} {quote(value)} has {quote(cells[row])} here but {quote(cells[earlier])} on line "
                f"{sheet.lines[earlier]}. Delete one row, or choose with --duplicates first or last.",
                line=sheet.lines[row],
                column=name,
            )
        differing += 1
        if keep == "last":
            kept[value] = row
    sheet.keep_rows(sorted(kept.values()))
    if identical:
        sheet.notes.append(f"{count(identical, 'identical repeated row')} collapsed")
    if differing:
        sheet.notes.append(f"{count(differing, 'differing repeated row')} dropped, keeping the {keep} of each {key}")
    return differing > 0
