"""Named columns from a table of any kind, JSON records included."""

from spatialiq.ingest import limits, records, shape
from spatialiq.ingest.grid import Grid
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.sample import looks_like_json
from spatialiq.ingest.sheet import Sheet


def read_table(content: bytes, key: str) -> Sheet:
    grid = _from_json(content) if looks_like_json(content) else shape.decode(content, key)
    return shape.to_sheet(grid, key, lambda name: name, keeps_index=True)


def _from_json(content: bytes) -> Grid:
    found = list(records.records(records.decoded(content)))
    header = list({name: None for _, record in found for name in record})
    limits.check(len(header), limits.COLUMNS, "fields")
    limits.check(len(header) * len(found), limits.CELLS, "cells")
    if not found:
        raise BadFileError("the file has no records. Write the results again, or delete it.")
    rows = [[records.as_text(record.get(name)) or "" for name in header] for _, record in found]
    return Grid([header, *rows], [found[0][0], *(line for line, _ in found)])
