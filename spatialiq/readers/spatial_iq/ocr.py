"""The OCR logs that score an image run's main task, which upstream keeps apart from the run's other scores."""

import re
from collections.abc import Sequence
from pathlib import Path

from spatialiq.files import cells
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import TABLE_EXTENSIONS
from spatialiq.files.tables import read_table
from spatialiq.files.text_table import TextTable
from spatialiq.phrases import count, listed, quote, short_path
from spatialiq.readers.interface import Context
from spatialiq.readers.spatial_iq import columns, names, views

_LOG = re.compile(rf"eval_main_ocr_(.+?)({'|'.join(map(re.escape, TABLE_EXTENSIONS))})", re.IGNORECASE)
# Each of a log's columns fills one of the run's.
_COLUMNS = {"correct": "main", "consensus": "main_pred", "gt": "main_gt", "reason": "main_verdict"}


def find_logs(path: Path, model: str, context: Context) -> list[Path]:
    """Return an image run's logs: those beside its file, or else those in this ingest or joined to it before."""
    earlier = (origin for origins in context.stored.values() for origin in origins if origin.path == path)
    joined = [file.path for origin in earlier for file in origin.files if file.path.exists()]
    for places in (list(path.parent.iterdir()), [*context.surroundings.files, *joined]):
        logs = {each: name[1].lower() for each in places if (name := _LOG.fullmatch(each.name))}
        named = (names.parse_file_name(each) for each in places if logs)
        models = {model, *(each["model"] for each in named if each.get("modality") == "image")}
        if own := [each for each, name in logs.items() if _find_model(name, models) == model]:
            return sorted(own)
    return []


def join_logs(table: TextTable, logs: Sequence[Path]) -> None:
    """Fill in the main task. A scene that only a log has gets a row of its own."""
    found: dict[str, tuple[tuple[str, ...], Path, int]] = {}
    for path in logs:
        with BadFileError.in_file(path):
            for line, view, values in _read_log(path):
                if (earlier := found.setdefault(view, (values, path, line)))[0] != values:
                    raise BadFileError(
                        f"the scene {quote(view)} has another reading on line {earlier[2]} of "
                        f"{short_path(earlier[1])}. Delete one of them, or move one log out of the folder.",
                        line=line,
                    )
    added = sorted(found.keys() - set(table.columns[columns.KEY]))
    for name, column in list(table.columns.items()):
        table.set_column(name, [*column, *(added if name == columns.KEY else [""] * len(added))])
    table.lines = [*table.lines, *range(table.lines[-1] + 1, table.lines[-1] + 1 + len(added))]
    for index, name in enumerate(_COLUMNS.values()):
        table.set_column(name, [found[view][0][index] if view in found else "" for view in table.columns[columns.KEY]])
    table.notes.append(f"main is taken from {listed([short_path(path) for path in logs])}")
    if added:
        table.notes.append(f"{count(len(added), 'scene')} with no score but main")


def _find_model(log_name: str, models: set[str]) -> str | None:
    """A log is named for its model, and perhaps for a list of scenes. A review only repeats some of its rows."""
    if log_name.endswith("_review"):
        return None
    # Upstream's OCR script calls the run gemini-image just gemini.
    spellings = {model.lower().removesuffix("-image"): model for model in sorted(models)}
    spellings |= {model.lower(): model for model in sorted(models)}
    fitting = [name for name in spellings if f"{log_name}_".startswith(f"{name}_")]
    return spellings[max(fitting, key=len)] if fitting else None


def _read_log(path: Path) -> list[tuple[int, str, tuple[str, ...]]]:
    log = read_table(path, "rel_key")
    if "correct" not in log.columns:
        raise BadFileError("an OCR log needs the column correct. Write it again, or move it out of the folder.")
    log.convert("rel_key", columns.parse_view)
    log.convert("correct", cells.parse_binary_score)
    for name in log.columns.keys() & {"consensus", "gt", "reason"}:
        log.convert(name, lambda cell: cells.parse_word(cell).removesuffix(".0"))
    scenes = [views.cut_at_eval_set(f"{views.EVAL_SET}/{key}") for key in log.columns["rel_key"]]
    return list(zip(log.lines, scenes, zip(*map(log.get_column, _COLUMNS), strict=True), strict=True))
