"""What the names and the totals in a VLMEvalKit folder say: `<model>/[T<time>/]<model>_<dataset>[_<ending>].xlsx`."""

import filecmp
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from spatialiq.files.delimited import read_delimited
from spatialiq.files.errors import BadFileError
from spatialiq.files.records import JsonObject, read_object, read_records
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.records import as_number
from spatialiq.readers.harnesses.summaries import look_up

STATUS = "status.json"
_DATED = re.compile(r"T([0-9]{8})(?:[-_]([0-9]{6})\b)?")
_FILE = re.compile(r"(?P<stem>.+)\.(?P<extension>xlsx|[ct]sv|json|pkl)", re.IGNORECASE)
_TOTALS_ENDINGS = ("_acc", "_results", "_score")
_KNOWN_ENDING = re.compile(r"_(?:(?:exact_matching|openai|gpt4)_result|extract_matching|llm_.+|detail|auxmatch)$")
_LIKELY_ENDING = re.compile(r"(?:_(?:gpt|chatgpt|o[0-9]|claude|gemini|deepseek|qwen)[^_]*)?_result$", re.IGNORECASE)
_SPLIT_ORDER = ("overall", "test", "validation", "val", "dev")


def parse_time(path: Path) -> str:
    """Return the digits of a folder named `T20260101-120000` or `T20260101_G1a2b3c`. Any other counts as earliest."""
    folder = _DATED.match(path.resolve().parent.name)
    return f"{folder[1]}_{folder[2] or ''}" if folder else "0"


def rank_evaluation(path: Path) -> str:
    """Return a text that orders evaluations. Of one day's folders, the later is the one that is linked to."""
    time, link = parse_time(path), path.parent.parent / path.name
    is_linked = time.endswith("_") and link.is_symlink() and link.readlink().parent.name == path.parent.name
    return f"{time} {link.lstat().st_mtime_ns:020}" if is_linked else time


def find_stem(path: Path) -> str | None:
    return match["stem"] if (match := _FILE.fullmatch(path.name)) else None


def is_shortcut(path: Path) -> bool:
    """Return whether a file in the model's folder is a link to one in a dated folder, or a copy of such a link."""
    if _DATED.match(path.parent.name) or not find_stem(path):
        return False
    if path.is_symlink():
        return bool(_DATED.match(path.readlink().parent.name))
    originals = (folder / path.name for folder in path.parent.glob("T[0-9]*") if _DATED.match(folder.name))
    return any(each.is_file() and (filecmp.cmp(each, path, shallow=False) or _names(path, each)) for each in originals)


def _names(path: Path, original: Path) -> bool:
    """Git on Windows, and some zip programs, save a link as a file that holds its target's path."""
    return path.stat().st_size < 4096 and path.read_bytes().endswith(f"{original.parent.name}/{original.name}".encode())


@dataclass(frozen=True)
class Folder:
    path: Path

    @cached_property
    def status(self) -> JsonObject:
        return read_object(self.path / STATUS) if (self.path / STATUS).is_file() else {}

    @cached_property
    def files(self) -> dict[Path, str]:
        """The stem of each file that the harness could have written."""
        return {each: stem for each in sorted(self.path.iterdir()) if (stem := find_stem(each)) and each.is_file()}

    @cached_property
    def stems(self) -> set[str]:
        return set(self.files.values())

    def list_models(self) -> list[str]:
        if not _DATED.match(self.path.name):
            return [self.path.name]
        return [name for name in (self.status.get("model_name"), self.path.parent.name) if isinstance(name, str)]

    def split_ending(self, stem: str, model: str) -> tuple[str, str]:
        """Return the dataset of a scored table, and its ending. Both can hold underscores, so other files decide."""
        rest = stem.removeprefix(f"{model}_")
        if known := _KNOWN_ENDING.search(rest):
            return rest[: known.start()], known[0]
        stems = {strip_totals_ending(each) or each for each in self.stems} - {stem}
        datasets = {*(each.removeprefix(f"{model}_") for each in stems), *(look_up(self.status, "datasets") or ())}
        if fitting := [each for each in datasets if f"{rest}_".startswith(f"{each}_")]:
            dataset = max(fitting, key=len)
            return dataset, rest.removeprefix(dataset)
        likely = _LIKELY_ENDING.search(rest)
        return (rest[: likely.start()], likely[0]) if likely else (rest, "")

    def find_total(self, model: str, dataset: str, ending: str, wanted: str | None) -> Total:
        """Return the headline. `wanted` is its key, if the benchmark's definition gives one."""
        entry = look_up(self.status, "datasets", dataset)
        stems = [f"{model}_{dataset}{own}{each}" for own in (ending, "") for each in _TOTALS_ENDINGS]
        path = next((path for stem in stems for path in self._find_totals_files(stem)), None)
        stated = look_up(entry, "metrics")
        totals = _keep_numbers(stated) if isinstance(stated, dict) else {}
        judge = look_up(entry, "judge_model")
        # The status has only the last judge's totals, whereas some scored tables have a file of their own.
        if path and (not totals or (str(judge) not in ending and ending in path.name)):
            totals = _read_totals(path)
        primary = look_up(entry, "primary_metric")
        return _choose_headline(totals, [primary[0] if isinstance(primary, list) and primary else primary, wanted])

    def _find_totals_files(self, stem: str) -> list[Path]:
        return [
            path for path, each in self.files.items() if each == stem and path.suffix.lower() not in (".xlsx", ".pkl")
        ]


def strip_totals_ending(stem: str) -> str | None:
    return next((stem.removesuffix(ending) for ending in _TOTALS_ENDINGS if stem.endswith(ending)), None)


def name_judge(ending: str) -> str | None:
    return re.sub(r"^_(llm_)?|_?(results?|score|detail|auxmatch|extract_matching)$", "", ending) or None


def _read_totals(path: Path) -> dict[str, float]:
    """Return a table of totals under the keys that `status.json` would give them, such as `split=dev|Overall`."""
    with BadFileError.in_file(path):
        is_json = path.suffix.lower() == ".json"
        rows = [record for _, record in read_records(path)] if is_json else _read_rows_of_numbers(path)
    totals: dict[str, float] = {}
    for row in rows:
        numbers = _keep_numbers({name: value for name, value in row.items() if name})
        labels = [f"{name}={value}" for name, value in row.items() if name and name not in numbers and value]
        if row.keys() == {"metric", "value"}:
            totals |= {str(row["metric"]): value for value in numbers.values()}
        else:  # Where a later row has the same keys, it is the whole one.
            totals |= {"|".join([*labels[:1], name]): value for name, value in numbers.items()}
    return totals


def _read_rows_of_numbers(path: Path) -> list[JsonObject]:
    """A table of totals has no fixed column, so its header is the widest row of words that has a number below it."""
    rows = [[cell.strip() for cell in row] for row in next(read_delimited(path, "overall")).rows if any(row)]
    has_number = [any(as_number(cell) is not None for cell in row) for row in rows]
    headers = [at for at in range(len(rows) - 1) if not has_number[at] and has_number[at + 1]]
    if len(rows) < 2:
        raise BadFileError("it has no totals under its header, and may be cut off. Write it again, or delete it.")
    at = max(headers, key=lambda at: sum(map(bool, rows[at])), default=0)
    return [dict(zip(rows[at], row, strict=False)) for row in rows[at + 1 :]]


def _keep_numbers(values: dict[str, Any]) -> dict[str, float]:
    return {name: number for name, value in values.items() if (number := as_number(value)) is not None}


def _choose_headline(totals: dict[str, float], preferred: list[Any]) -> Total:
    by_column: dict[str, list[str]] = {}
    for key in totals:
        by_column.setdefault(key.rpartition("|")[2].lower(), []).append(key)
    # Beside a precision, `Overall` is an F1 score, which is no mean of items.
    has_f1 = "precision" in by_column and "acc" in by_column
    if stated := next((each for each in preferred if isinstance(each, str) and each in totals and not has_f1), None):
        return Total(stated, totals[stated])
    columns = ["acc"] if has_f1 else ["overall", "overall_accuracy", "overall_acc", "accuracy (%)", "accuracy", "acc"]
    keys = next((by_column[name] for name in columns if name in by_column), [])

    def rank(key: str) -> int:
        label = key.partition("=")[2].partition("|")[0].lower()
        return _SPLIT_ORDER.index(label) if label in _SPLIT_ORDER else len(_SPLIT_ORDER)

    return Total(best, totals[best]) if (best := min(keys, key=rank, default=None)) else Total("Overall")
