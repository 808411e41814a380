"""Spatial-IQ's result files: a row per scene, and for each task a score with optional companions."""

import json
import re
from functools import lru_cache, partial

from spatialiq.ingest import cells
from spatialiq.ingest.duplicates import drop_repeats
from spatialiq.ingest.grid import column_name
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.results import Items, Responses, Results
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.shape import decode, to_sheet
from spatialiq.ingest.sheet import Sheet
from spatialiq.ingest.source import File, Source
from spatialiq.phrases import count, quote
from spatialiq.warehouse.seeds import tasks_of

BENCHMARK = "spatial_iq"
VERSION = 1
KEY = "view"
OCR_FILE = "it is the scorer's OCR log for one task, not a run"

_SCENE_COUNTS = ["total_blocks", "num_hidden_blocks", "num_columns", "num_layers"]
SCENE_FACTS = ["object_type", *_SCENE_COUNTS]
# The suffixes of a task's columns, in the order of `Responses`. Where a file has both labels, the first is taken.
_PARTS = {
    "scores": [""],
    "predictions": ["_pred"],
    "truths": ["_gt"],
    "labels": ["_choice_type", "_verdict"],
    "replies": ["_pred_raw"],
}
# With fewer rows than this, one unusual last cell is no evidence of a cut.
_ROWS_TO_JUDGE_A_CUT = 20
# Every run of a data set has the same scenes, so what is made of each is remembered.
_MOST_VIEWS = 200_000
_MOST_KINDS_OF_SCENE = 4_000


def source(sample: Sample) -> Source:
    file = File.of(sample.path, sample.content)
    return Source.of_file(
        BENCHMARK, VERSION, file, {}, lambda modality, keep: _results(read(file.read()), modality, keep)
    )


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
        re.fullmatch(r"[0-9]+,00?", cell) for name in numbers for cell in sheet.distinct(name)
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
    answers = {cell for name in _present(sheet, "truths") for cell in sheet.distinct(name)} - {""}
    if answers and all(re.fullmatch("[A-I]", cell) for cell in answers):
        return "mcq"
    return "image" if labels else "text"


def _results(sheet: Sheet, modality: str, keep: str | None) -> Results:
    had_to_choose = drop_repeats(sheet, KEY, keep)
    if (apparent := apparent_modality(sheet)) not in ("text", modality):
        sheet.notes.append(f"loaded as {modality}, but its columns are those of {apparent} runs; check its name")
    views = sheet.columns[KEY]
    sources = {task: [_source(sheet, task, part) for part in _PARTS] for task in tasks_of(BENCHMARK)}
    responses = [
        Responses(views, [task] * len(views), *map(sheet.columns.get, names))
        for task, names in sources.items()
        if any(names)
    ]
    others = sorted(sheet.columns.keys() - {KEY, *(name for names in sources.values() for name in names)})
    return Results(
        Items(views, sheet.lines, _attributes(sheet, tuple(others)), _structure), responses, sheet.notes, had_to_choose
    )


def _attributes(sheet: Sheet, names: tuple[str, ...]) -> list[str]:
    rows = list(zip(*(sheet.columns[name] for name in names), strict=True)) or [()] * len(sheet.lines)
    return list(map(partial(_as_json, names), rows))


@lru_cache(_MOST_KINDS_OF_SCENE)
def _as_json(names: tuple[str, ...], row: tuple[str, ...]) -> str:
    return json.dumps({name: cell for name, cell in zip(names, row, strict=True) if cell}, separators=(",", ":"))


def _structure(view: str) -> str:
    """A view less its pose and camera. One of another shape is a cluster of its own."""
    parts = re.fullmatch(r"(.+)/[^/]+/offset[^/]+", view)
    return parts[1] if parts else view


def _source(sheet: Sheet, task: str, part: str) -> str:
    return next((task + suffix for suffix in _PARTS[part] if task + suffix in sheet.columns), "")


def _present(sheet: Sheet, part: str) -> list[str]:
    return [name for task in tasks_of(BENCHMARK) if (name := _source(sheet, task, part))]


def _canonical(name: str) -> str:
    return re.sub(r"^task_?0?(?=[1-9])", "task", re.sub(r"^task_?main(?=_|$)", "main", name))


@lru_cache(_MOST_VIEWS)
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
        sheet.note_open_cell()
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
    if odd := sum(map(_lacks_camera, sheet.columns[KEY])):
        remarks.append(
            f"{count(odd, 'view')} not ending in structure/pose/offset…_fov…, so without a known camera or pose"
        )
    return remarks


@lru_cache(_MOST_VIEWS)
def _lacks_camera(view: str) -> bool:
    return not re.search(r"./.+/offset-?[0-9.]+_fov[0-9.][^/]*$", view)
