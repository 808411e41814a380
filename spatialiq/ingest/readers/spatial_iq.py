"""Spatial-IQ's result files: a row per scene, and for each task a score with optional companions."""

import csv
import glob
import re
import tempfile
from pathlib import Path

from spatialiq.ingest import cells
from spatialiq.ingest.duplicates import drop_repeats
from spatialiq.ingest.grid import column_name
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.shape import decode, to_sheet
from spatialiq.ingest.sheet import Sheet
from spatialiq.ingest.source import File, Source, Staged
from spatialiq.ingest.staging import define_staged
from spatialiq.phrases import count, quote
from spatialiq.warehouse.definitions import tasks_of
from spatialiq.warehouse.engine import Connection, fetch_value, literal

BENCHMARK = "spatial_iq"
VERSION = 1
KEY = "view"
OCR_FILE = "it is the scorer's OCR log for one task, not a run"

_SCENE_COUNTS = ["total_blocks", "num_hidden_blocks", "num_columns", "num_layers"]
SCENE_FACTS = ["object_type", *_SCENE_COUNTS]
# The suffixes of a task's columns, by the list that they fill. Where a file has both labels, the first is taken.
_PARTS = {
    "scores": [""],
    "predictions": ["_pred"],
    "truths": ["_gt"],
    "labels": ["_choice_type", "_verdict"],
    "replies": ["_pred_raw"],
}
# With fewer rows than this, one unusual last cell is no evidence of a cut.
_ROWS_TO_JUDGE_A_CUT = 20
_USUAL_LINE_BYTES = 2_000_000


def source(sample: Sample) -> Source:
    file = File.of(sample.path, sample.content)

    def stage(connection: Connection, modality: str, keep: str | None) -> Staged:
        sheet = read(file.read())
        had_to_choose = drop_repeats(sheet, KEY, keep)
        with tempfile.TemporaryDirectory(prefix="spatialiq-") as folder:
            notes = _stage(connection, sheet, modality, Path(folder))
        return Staged(sheet.notes + notes, had_to_choose)

    return Source.of_file(BENCHMARK, VERSION, file, {}, stage)


def read(content: bytes) -> Sheet:
    """The file's columns, validated and in their stored spelling."""
    grid = decode(content, KEY)
    first_row = {column_name(cell) for row in grid.rows[:1] for cell in row}
    if {"rel_key", "correct"} <= first_row and KEY not in first_row:
        raise NotARunError(OCR_FILE)
    sheet = to_sheet(grid, KEY, _canonical)
    scores = _present(sheet, "scores")
    if not scores:
        raise BadFileError("there is no task column. Name the scores `main` or `task1` to `task11`.")
    _refuse_cut_cell(sheet)
    numbers = _present(sheet, "predictions") + _present(sheet, "truths")
    # Outside a semicolon file "3,4" may be a list, unless a "9,0" shows how numbers are written.
    if sheet.decimal_comma or any(
        re.fullmatch(r"[0-9]+,00?", cell) for name in numbers for cell in {*sheet.columns[name]}
    ):
        for name in numbers:
            sheet.convert(name, cells.with_decimal_point)
    sheet.convert(KEY, _view)
    for name in scores:
        sheet.convert(name, cells.score)
    if not any(any(sheet.columns[name]) for name in scores):
        raise BadFileError("every score is blank. Score the run first.")
    for name in sorted(sheet.columns.keys() & _SCENE_COUNTS):
        sheet.convert(name, cells.whole_number)
    categories = [*(sheet.columns.keys() & {"object_type"}), *_present(sheet, "labels")]
    for name in categories + _present(sheet, "truths"):
        sheet.convert(name, cells.word)
    for name in categories:
        sheet.unify_spellings(name)
    sheet.notes += _remarks(sheet)
    return sheet


def apparent_modality(sheet: Sheet) -> str:
    """What the columns suggest, for a file whose name does not say."""
    labels = _present(sheet, "labels")
    if any(name.endswith("_choice_type") for name in labels):
        return "mcq"
    answers = {cell for name in _present(sheet, "truths") for cell in sheet.columns[name]} - {""}
    if answers and all(re.fullmatch("[A-I]", cell) for cell in answers):
        return "mcq"
    return "image" if labels else "text"


def _stage(connection: Connection, sheet: Sheet, modality: str, folder: Path) -> list[str]:
    """Define `staged_items` and `staged_responses` as the sheet's rows. Returns notes on them."""
    clean = folder / "rows.csv"
    with clean.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(sheet.lines, *sheet.columns.values(), strict=True))
    connection.execute(f"create or replace temp table file_rows as {_file_rows_sql(sheet, clean)}")
    define_staged(connection, BENCHMARK)
    notes = []
    if (apparent := apparent_modality(sheet)) not in ("text", modality):
        notes.append(f"loaded as {modality}, but its columns are those of {apparent} runs; check its name")
    if modality == "text" and (odd := fetch_value(connection, _COUNT_NON_NUMBERS)):
        notes.append(
            f"{count(odd, 'non-numeric or oversized answer')} kept as text, and left out of numeric statistics"
        )
    return notes


# task1's answer is the name of an object.
_COUNT_NON_NUMBERS = (
    "select count(prediction) - count(macros.as_number(prediction)) from staged_responses where task != 'task1'"
)


def _file_rows_sql(sheet: Sheet, clean: Path) -> str:
    """One row per scene, with a list per part of a response, so that one staging query serves any columns."""
    field = {name: f"c{position}" for position, name in enumerate(sheet.columns)}
    tasks = [task for task in tasks_of(BENCHMARK) if any(_source(sheet, task, part) for part in _PARTS)]
    sources = {part: [_source(sheet, task, part) for task in tasks] for part in _PARTS}
    used = {KEY, *(name for names in sources.values() for name in names)}
    others = [f"{{key: {literal(name)}, value: {field[name]}}}" for name in sorted(sheet.columns) if name not in used]
    lists = {"tasks": [literal(task) for task in tasks]}
    lists |= {part: [field.get(name, "null") for name in names] for part, names in sources.items()}
    types = ", ".join(f"{name}: 'varchar'" for name in field.values())
    return f"""
        select
            line,
            {field[KEY]} as item,
            {"".join(f"[{', '.join(values)}]::varchar[] as {part}, " for part, values in lists.items())}
            [{", ".join(others)}]::struct(key varchar, value varchar)[] as other_cells
        from read_csv(
            {literal(glob.escape(str(clean)))}, columns = {{line: 'integer', {types}}},
            auto_detect = false, hive_partitioning = false, header = false,
            delim = ',', quote = '"', escape = '"', new_line = '\\r\\n', max_line_size = {_longest_line(sheet, clean)}
        )
    """


def _longest_line(sheet: Sheet, clean: Path) -> int:
    """A bound on a row's bytes. DuckDB sizes its buffers by it, so it is no larger than it must be."""
    size = clean.stat().st_size
    if size <= _USUAL_LINE_BYTES:
        return _USUAL_LINE_BYTES
    return max(_USUAL_LINE_BYTES, min(size, 8 * sum(max(map(len, each)) + 1 for each in sheet.columns.values())))


def _source(sheet: Sheet, task: str, part: str) -> str:
    return next((task + suffix for suffix in _PARTS[part] if task + suffix in sheet.columns), "")


def _present(sheet: Sheet, part: str) -> list[str]:
    return [name for task in tasks_of(BENCHMARK) if (name := _source(sheet, task, part))]


def _canonical(name: str) -> str:
    return re.sub(r"^task_?0?(?=[1-9])", "task", re.sub(r"^task_?main(?=_|$)", "main", name))


def _view(cell: str) -> str:
    segments = [part for part in cells.word(cell).replace("\\", "/").split("/") if part]
    while len(segments) > 1 and segments[0] in (".", "dataset"):
        del segments[0]
    if not segments or re.fullmatch(r"(grand )?(totals?|sum|mean|average|overall):?", cell.lower()):
        raise ValueError(f"{quote(cell)} names no scene. Fill it in, or delete the row.")
    return "/".join(segments)


def _refuse_cut_cell(sheet: Sheet) -> None:
    """A cut inside the last cell leaves a well-formed file, so look for what it would leave behind."""
    name = sheet.open_column
    if name is None:
        return
    *earlier, last = sheet.columns[name]
    repeats_the_total = name == "main_gt" and "total_blocks" in sheet.columns
    if repeats_the_total and all(earlier):
        total = sheet.columns["total_blocks"][-1].split(".")[0]
        looks_cut = total != last and total.startswith(last)
    elif not last or name in ("object_type", *_present(sheet, "labels")):
        is_unique_start = last not in earlier and any(cell.startswith(last) for cell in earlier)
        looks_cut = is_unique_start and len(earlier) >= _ROWS_TO_JUDGE_A_CUT
    else:
        looks_cut = False
    is_checked = name in _present(sheet, "scores") or repeats_the_total
    if not (last and is_checked):
        sheet.notes.append(f"there is no final newline, so check that the last cell, {quote(last)}, is complete")
    if looks_cut:
        raise BadFileError(
            f"the file ends in {quote(last)} with no final newline, and looks cut off. "
            "Complete the row, or add the newline if it is complete.",
            line=sheet.lines[-1],
            column=name,
        )


def _remarks(sheet: Sheet) -> list[str]:
    suffixes = ["_manual", *(suffix for suffixes in _PARTS.values() for suffix in suffixes)]
    known = {KEY, *SCENE_FACTS, *(task + suffix for task in tasks_of(BENCHMARK) for suffix in suffixes)}
    remarks = []
    if unknown := [name for name in sheet.columns if name not in known]:
        remarks.append(f"kept but not analysed: {', '.join(unknown[:10])}{', …' if unknown[10:] else ''}")
    if odd := sum(not re.search(r"./.+/offset-?[0-9.]+_fov[0-9.][^/]*$", view) for view in sheet.columns[KEY]):
        remarks.append(
            f"{count(odd, 'view')} not ending in structure/pose/offset…_fov…, so without a known camera or pose"
        )
    return remarks
