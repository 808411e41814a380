"""MindCube through VLMEvalKit. The stored verdicts are kept, and the row numbers name the items."""

import glob
import re
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.files import cells
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.tables import read_table
from spatialiq.files.text_table import TextTable
from spatialiq.readers.harnesses.vlmevalkit_folders import parse_time
from spatialiq.readers.interface import Context, NotARunError, Reader, Recency, RunSource
from spatialiq.readers.mindcube import BENCHMARK, HARNESS_TASKS, harness_defaults, letters, name_harness_task
from spatialiq.readers.rows import Row, RunRows, collect_rows, read_finish_reason
from spatialiq.readers.runs import RunSpec

_NAME = re.compile(
    r"(?P<model>.+)_MindCubeBench_(?P<tiny>tiny_)?(?P<config>.+?)"
    r"(?P<scored>_extract_matching|_llm_(?P<judge>.+))?\.(?:xlsx|[ct]sv|json)",
    re.IGNORECASE,
)


class SheetReader(Reader):
    """Reads a sheet of any name, if its categories are MindCube's."""

    name = "mindcube_vlmevalkit"
    benchmark = BENCHMARK

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not probe.has_columns("index", "category", "answer", "prediction"):
            return []
        # Every VLMEvalKit sheet has those columns, so its name or its categories must show that it is MindCube's.
        path, name = probe.path, _NAME.fullmatch(probe.path.name)
        if not (name or self.recall(probe.file, context) or _read_sheet(path).distinct("category") & {*HARNESS_TASKS}):
            return []
        is_scored = probe.has_columns("hit", "index")
        if not is_scored and (twin := _find_scored_twin(path)):
            raise NotARunError(f"{twin.name} holds the same replies, with their scores")
        defaults = harness_defaults("vlmevalkit", _name_split(path))
        if name:
            defaults["model"] = name["model"]
            defaults["condition"] |= {key: name[key] for key in ("config", "judge") if name[key]}
        unscored = (path.resolve().with_name(path.name.replace(name["scored"], "")),) if name and name["scored"] else ()
        return [RunSource(self.locate(probe.file, Recency(parse_time(path), is_scored)), defaults, unscored)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        sheet, split = _read_sheet(source.origin.path), _name_split(source.origin.path)
        if "hit" in sheet.columns:
            sheet.convert("hit", cells.parse_binary_score)
        sheet.convert("index", cells.parse_count)
        return collect_rows(_make_row(row, line, split) for line, row in sheet.iter_rows())

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        return context.rejection("it holds a harness's totals, not items.") if probe.has_extension("_acc.csv") else None


class NamedSheetReader(SheetReader):
    """Takes the sheets that are named for MindCube, before the reader of VLMEvalKit's other benchmarks sees them."""

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        return super().find(probe, context) if _NAME.fullmatch(probe.path.name) else []


def _read_sheet(path: Path) -> TextTable:
    return read_table(path, "prediction", keep={"index"})


def _name_split(path: Path) -> str:
    if name := _NAME.fullmatch(path.name):
        return "tiny" if name["tiny"] else "full"
    return "unknown"


def _find_scored_twin(path: Path) -> Path | None:
    patterns = [f"{glob.escape(path.stem)}_{tag}.*" for tag in ("extract_matching", "llm_*")]
    twins = (twin for pattern in patterns for twin in path.parent.glob(pattern))
    return next((twin for twin in twins if twin.suffix.lower() in (".xlsx", path.suffix.lower())), None)


def _make_row(row: dict[str, str], line: int, split: str) -> Row:
    if not row["index"]:
        raise BadFileError("the row has no index. Fill it in, or delete the row.", line=line, column="index")
    attributes: dict[str, str | None] = {}
    if "hit" in row:
        letter = row.get("pred_extracted")
        score = float(row["hit"]) if row["hit"] else None
    else:
        letter, attributes = letters.extract_letter(row["prediction"])
        score = float(letter == row["answer"]) if row["answer"] else None
        attributes["scored_by"] = "native rules"
    item = f"vlmevalkit/{split}/{row['index']}"
    return Row(
        line=line,
        item=item,
        cluster=item,
        task=name_harness_task(row["category"]),
        score=score,
        prediction=letter if letter and len(letter) == 1 and letter.isalpha() else None,
        truth=row["answer"],
        reply=row["prediction"],
        finish_reason=read_finish_reason(row),
        attributes=attributes | {"category": row["category"]},
    )
