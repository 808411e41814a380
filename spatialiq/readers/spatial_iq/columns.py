"""Validating the columns of a Spatial-IQ file, and turning them into a row per scene and task."""

import math
import re
from itertools import chain
from pathlib import Path

import numpy as np

from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.files import cells
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.tables import read_table
from spatialiq.files.text_table import TextTable
from spatialiq.phrases import count, quote
from spatialiq.readers.interface import NotARunError, UnscoredError
from spatialiq.readers.rows import RunRows, make_frame, number_repeats, pair_attributes, tells_rows_apart
from spatialiq.readers.spatial_iq import views

BENCHMARK = "spatial_iq"
KEY = "view"
OCR_FILE = (
    "it is the scorer's OCR log for one task, not a run. It is joined to an eval_raw_image_<model>.csv that lacks main"
)
SCENE_COUNTS = ["total_blocks", "num_hidden_blocks", "num_columns", "num_layers"]
FACTS = ["object_type", *SCENE_COUNTS]

# A task's columns are its name with these suffixes. Where a file has both labels, the first is taken.
_SUFFIXES = {
    "score": [""],
    "prediction": ["_pred"],
    "truth": ["_gt"],
    "label": ["_choice_type", "_verdict"],
    "reply": ["_pred_raw"],
}
_SCORES = {"": math.nan, "0": 0.0, "1": 1.0}
_STRUCTURE = re.compile(r"(.+)/[^/]+/offset[^/]+")
_CAMERA = re.compile(r"./.+/offset-?[0-9.]+_fov[0-9.][^/]*$")
_TOTALS = re.compile(r"(grand )?(totals?|sum|mean|average|overall):?", re.IGNORECASE)
# With fewer rows than this, one unusual last cell is no evidence of a cut.
_ROWS_TO_JUDGE_A_CUT = 20


def has_scenes_and_scores(probe: FileProbe) -> bool:
    tasks = builtin_benchmark(BENCHMARK).tasks.keys()
    return any(KEY in header and tasks & {*map(_normalise_task_name, header)} for header in probe.possible_headers)


def read_scenes(path: Path, *, may_be_unscored: bool = False) -> TextTable:
    """Return the file's columns, validated and in their stored spelling."""
    try:
        table = read_table(path, KEY, rename=_normalise_task_name)
    except BadFileError:
        probe = FileProbe(path, whatever_extension=True)
        if probe.has_columns("rel_key", "correct") and not probe.has_columns(KEY):
            raise NotARunError(OCR_FILE) from None
        raise
    scores = _find_columns(table, "score")
    if not (scores or _find_columns(table, "prediction") or _find_columns(table, "reply")):
        raise BadFileError("there is no task column. Name the scores `main` or `task1` to `task11`.")
    _refuse_cut_cell(table)
    _use_decimal_points(table)
    table.convert(KEY, parse_view)
    _cut_views(table)
    for name in scores:
        table.convert(name, cells.parse_binary_score)
    for name in sorted(table.columns.keys() & SCENE_COUNTS):
        table.convert(name, cells.parse_count)
    categories = [*(table.columns.keys() & {"object_type"}), *_find_columns(table, "label")]
    for name in categories + _find_columns(table, "truth"):
        table.convert(name, cells.parse_word)
    for name in categories:
        table.unify_spellings(name)
    # This comes last, since a bad cell may be all that kept a table of answers from being scored.
    if not (may_be_unscored or has_scores(table)):
        raise UnscoredError("every score is blank. Score the run first.")
    _note_oddities(table)
    return table


def has_scores(table: TextTable) -> bool:
    return any(any(table.distinct(name)) for name in _find_columns(table, "score"))


def starts_with_scores(probe: FileProbe, task: str | None = None) -> bool:
    """Say whether a file's first rows show a score, on one task or on any. That spares most files a second reading."""
    for at, header in enumerate(probe.early_rows):
        if KEY in header:
            scored = [
                i for i, name in enumerate(header) if _normalise_task_name(name) in ([task] if task else list_tasks())
            ]
            rows = (row for row in probe.early_rows[at + 1 :] if len(row) == len(header))
            return any(row[index][:1] in ("0", "1") for row in rows for index in scored)
    return False


def guess_modality(table: TextTable) -> str:
    """Return the modality that the columns suggest."""
    labels = _find_columns(table, "label")
    if any(name.endswith("_choice_type") for name in labels):
        return "mcq"
    truths = {cell for name in _find_columns(table, "truth") for cell in table.distinct(name)} - {""}
    if truths and all(re.fullmatch("[A-I]", cell) for cell in truths):
        return "mcq"
    return "image" if labels else "text"


def unpivot_tasks(table: TextTable) -> RunRows:
    scenes = table.columns[KEY]
    sources = {task: {part: _find_column(table, task, part) for part in _SUFFIXES} for task in list_tasks()}
    sources = {task: names for task, names in sources.items() if any(names.values())}
    key = [KEY, "repeat"] if _has_repeats(table) else [KEY]
    others = sorted(table.columns.keys() - {*key, *(name for names in sources.values() for name in names.values())})
    blanks = [""] * len(scenes)
    columns = {
        part: list(chain.from_iterable(table.columns.get(names[part], blanks) for names in sources.values()))
        for part in _SUFFIXES
    }
    entries = np.tile(np.arange(len(scenes)), len(sources))
    per_scene = {
        "item": scenes,
        "cluster": map(_find_structure, scenes),
        "attributes": pair_attributes({name: table.columns[name] for name in others}, len(scenes)),
    }
    repeats = {"repeat": np.array(number_repeats(table.columns["repeat"]))[entries]} if "repeat" in key else {}
    frame = make_frame(
        {
            **columns,
            **repeats,
            **{name: np.fromiter(values, object)[entries] for name, values in per_scene.items()},
            "line": np.array(table.lines)[entries],
            "task": np.array(list(sources), object).repeat(len(scenes)),
            "score": np.fromiter(map(_SCORES.__getitem__, columns["score"]), float),
        },
        entries,
    )
    return RunRows(frame, ("item", *repeats), table.notes)


def _has_repeats(table: TextTable) -> bool:
    return "repeat" in table.columns and tells_rows_apart([table.columns[KEY]], table.columns["repeat"])


def _find_structure(view: str) -> str:
    """Return a view less its pose and camera. A view of another form is a cluster of its own."""
    parts = _STRUCTURE.fullmatch(view)
    return parts[1] if parts else view


def list_tasks() -> list[str]:
    return [name for name, task in builtin_benchmark(BENCHMARK).tasks.items() if not task.is_composite]


def _find_column(table: TextTable, task: str, part: str) -> str:
    return next((task + suffix for suffix in _SUFFIXES[part] if task + suffix in table.columns), "")


def _find_columns(table: TextTable, part: str) -> list[str]:
    return [name for task in list_tasks() if (name := _find_column(table, task, part))]


def _normalise_task_name(name: str) -> str:
    return re.sub(r"^task_?0?(?=[1-9])", "task", re.sub(r"^task_?main(?=_|$)", "main", name))


def _use_decimal_points(table: TextTable) -> None:
    numbers = _find_columns(table, "prediction") + _find_columns(table, "truth")
    # Outside a file with semicolons, "3,4" may be a list, unless a "9,0" shows how numbers are written.
    shows_commas = any(re.fullmatch(r"[0-9]+,00?", cell) for name in numbers for cell in table.distinct(name))
    if table.has_decimal_commas or shows_commas:
        for name in numbers:
            table.convert(name, cells.use_decimal_point)


def parse_view(cell: str) -> str:
    segments = [part for part in cells.parse_word(cell).replace("\\", "/").split("/") if part]
    while len(segments) > 1 and segments[0] in (".", "dataset"):
        del segments[0]
    if not segments or _TOTALS.fullmatch(cell):
        raise ValueError(f"{quote(cell)} names no scene. Fill it in, or delete the row.")
    return "/".join(segments)


def _cut_views(table: TextTable) -> None:
    if len(set(map(views.cut_at_eval_set, table.distinct(KEY)))) == len(table.distinct(KEY)):
        table.convert(KEY, views.cut_at_eval_set)
    else:
        table.notes.append(f"its views are kept whole, since some differ only before {views.EVAL_SET}/")


def _refuse_cut_cell(table: TextTable) -> None:
    """A cut inside the last cell leaves a well-formed file, so this looks for what such a cut would leave behind."""
    name = table.possibly_truncated_column
    if name is None:
        return
    *earlier, last = table.columns[name]
    repeats_the_total = name == "main_gt" and "total_blocks" in table.columns
    if repeats_the_total and all(earlier):
        total = table.columns["total_blocks"][-1].split(".")[0]
        looks_cut = total != last and total.startswith(last)
    elif not last or name in ("object_type", *_find_columns(table, "label")):
        is_unique_start = last not in earlier and any(cell.startswith(last) for cell in earlier)
        looks_cut = is_unique_start and len(earlier) >= _ROWS_TO_JUDGE_A_CUT
    else:
        looks_cut = False
    is_checked = name in _find_columns(table, "score") or repeats_the_total
    if not (last and is_checked):
        table.note_possible_truncation()
    if looks_cut:
        raise BadFileError(
            f"the file ends in {quote(last)} with no final newline, and looks cut off. "
            "Complete the row, or add the newline if it is complete.",
            line=table.lines[-1],
            column=name,
        )


def _note_oddities(table: TextTable) -> None:
    suffixes = ["_manual", *chain.from_iterable(_SUFFIXES.values())]
    known = {KEY, *FACTS, *(task + suffix for task in list_tasks() for suffix in suffixes)}
    known |= {"repeat"} if _has_repeats(table) else set()
    if unknown := [name for name in table.columns if name not in known]:
        table.notes.append(f"kept but not analysed: {', '.join(unknown[:10])}{', …' if unknown[10:] else ''}")
    note_odd_views(table)


def note_odd_views(table: TextTable) -> None:
    if n_odd := sum(not _CAMERA.search(view) for view in table.columns[KEY]):
        table.notes.append(
            f"{count(n_odd, 'view')} not ending in structure/pose/offset…_fov…, so without a known camera or pose"
        )
