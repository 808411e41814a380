"""JSON as a table: a record to a line, a list of records, or records that lie inside one object."""

from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, RawRows, key_name
from spatialiq.files.records import JsonObject, as_text, read_records
from spatialiq.phrases import listed

KEY_COLUMN = "@key"  # In an object of records, this column has each record's key.
_MOST_CELLS_PER_BATCH = 2_000_000


class SeveralListsError(BadFileError):
    """Nothing says which key of a file holds its records."""

    def __init__(self, keys: list[str]) -> None:
        super().__init__(f"its records could be under {listed(keys, 'or')}.")
        self.keys = keys


def read_json_rows(path: Path, holder: str | None = None, nested: Collection[str] = ()) -> Iterator[RawRows]:
    """`holder` is the key that has the records. Each of the `nested` fields, such as `a.b`, becomes a column."""
    records = _iter_flat_records(path, holder, nested)
    if not (batch := _take_batch(records)):
        raise BadFileError("the file has no records. Write the results again, or delete it.")
    while batch:
        header = list({name: None for _, record in batch for name in record})
        limits.check(len(header), limits.COLUMNS, "fields")
        rows = [[record.get(name, "") for name in header] for _, record in batch]
        yield RawRows([header, *rows], [batch[0][0], *(line for line, _ in batch)])
        batch = _take_batch(records)


def read_json_header(path: Path, holder: str | None = None, nested: Collection[str] = ()) -> list[str]:
    """Return the fields of the first records. A record may leave out what is blank, so several count."""
    early = islice(_iter_flat_records(path, holder, nested), HEADER_WITHIN_ROWS)
    return list({key_name(name): None for _, record in early for name in record})


def find_field(value: Any, name: str) -> Any:
    """Return a field, or one inside another as `a.b` names it, whatever the case. Without it, raise a KeyError."""
    wanted = key_name(name)
    for key, inner in value.items() if isinstance(value, dict) else ():
        if key_name(key) == wanted:
            return inner
        if isinstance(inner, dict) and wanted.startswith(f"{key_name(key)}."):
            return find_field(inner, wanted.removeprefix(f"{key_name(key)}."))
    raise KeyError(name)


def _take_batch(records: Iterator[tuple[int, dict[str, str]]]) -> list[tuple[int, dict[str, str]]]:
    batch, n_characters, n_cells = [], 0, 0
    for line, record in records:
        batch.append((line, record))
        n_characters += sum(map(len, record.values()))
        n_cells += len(record)
        if n_characters > limits.BATCH_CHARACTERS or n_cells > _MOST_CELLS_PER_BATCH:
            break
    return batch


def _iter_flat_records(path: Path, holder: str | None, nested: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    records = read_records(path)
    first = list(islice(records, 2))
    if len(first) == 1 and not any(_look_up(first[0][1], name) for name in nested):
        first = [(first[0][0], record) for record in _unwrap(first[0][1], holder)]
    for line, record in chain(first, records):
        cells = {name: as_text(value) or "" for name, value in record.items()}
        for name in nested:
            if name not in map(key_name, record) and (found := _look_up(record, name)):
                cells[name] = as_text(found[0]) or ""
        yield line, cells


def _look_up(record: JsonObject, name: str) -> list[Any]:
    try:
        return [find_field(record, name)]
    except KeyError:
        return []


def _unwrap(document: JsonObject, holder: str | None) -> list[JsonObject]:
    """Return the records of a file that is one object. Its own texts, such as the model's name, go to each."""
    holders = [key for key, value in document.items() if _list_records(value)]
    if holder:
        if not (records := _list_records(next(iter(_look_up(document, holder)), None))):
            raise BadFileError(f"there are no records under {holder}. It has {listed(list(document), most=12)}.")
    elif "item" in map(key_name, document) or not (holders or _list_records(document)):
        return [document]
    elif not holders or (_list_records(document) and len(document) > 1 and not _have_own_records(document)):
        return _list_records(document)
    elif len(holders) > 1:
        raise SeveralListsError(holders)
    else:
        records = _list_records(document[holders[0]])
    fields = {key_name(name) for record in records for name in record}
    shared = {key: value for key, value in document.items() if isinstance(value, str) and key_name(key) not in fields}
    return [record | shared for record in records]


def _have_own_records(document: JsonObject) -> bool:
    """Tell an object of splits, whose parts have different keys, from one of records that each have the same fields."""
    return len({tuple(value) for value in document.values()}) > 1


def _list_records(value: Any) -> list[JsonObject]:
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        return value
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        return [each | {KEY_COLUMN: key} for key, each in value.items()]
    return []
