"""VLMEvalKit. A run is a scored table: the sibling of a sheet of replies that has an `index` and a score."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.files import cells
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.raw_rows import column_name
from spatialiq.files.spool import Spool
from spatialiq.files.tables import read_batches
from spatialiq.readers.evaluations import Request
from spatialiq.readers.harnesses import vlmevalkit_folders as folders
from spatialiq.readers.harnesses.assembly import Findings, assemble
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.naming import NamedTask, list_formats, name_task
from spatialiq.readers.harnesses.records import HEADLINE, OPTIONS_FIELDS, Record, read_fields
from spatialiq.readers.harnesses.summaries import look_up
from spatialiq.readers.interface import CompanionFileError, Context, NotARunError, Reader, Recency, RunSource
from spatialiq.readers.rows import RunRows, read_finish_reason
from spatialiq.readers.runs import RunSpec

_HARNESS = "vlmevalkit"
_SCORE_COLUMNS = tuple(map(column_name, ("hit", "MRA:.5:.95:.05", "vci_metric", "correct", "is_correct", "score")))
_SAMPLING = re.compile(r"(.+?)((?:_[0-9]+frame|_[0-9.]+fps)(?:_.*)?)?")
_CIRCULAR_LOG = re.compile(r"Pre-fetching|Rolling")
_LONGEST_OPTIONS = 10_000


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    named: NamedTask
    total: Total
    judge: str | None


class VlmEvalKitReader(Reader):
    name = _HARNESS
    benchmark = None
    is_harness = True

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        path, folder = probe.path, folders.Folder(probe.path.parent)
        if path.name == folders.STATUS and probe.mentions("datasets"):
            raise CompanionFileError(_list_scored_tables(folder, ""))
        if folders.is_shortcut(path):
            raise CompanionFileError([path.resolve()] if path.is_symlink() and path.exists() else [])
        stem = folders.find_stem(path)
        if not stem or not (model := _find_model(stem, folder, context)):
            return []
        if _is_scored(probe):
            return self._find_run(probe, context, folder, stem, model)
        is_pickle, of_totals = probe.has_extension(".pkl"), folders.strip_totals_ending(stem)
        is_sheet = not is_pickle and probe.has_columns("index", "prediction")
        if not (is_pickle or is_sheet or (of_totals and _has_no_items(probe))):
            return []
        dataset = folder.split_ending(stem, model)[0] if is_pickle else (of_totals or stem).removeprefix(f"{model}_")
        whole = f"{model}_{dataset}"
        if scored := [each for each in _list_scored_tables(folder, whole) if _is_of(each, folder, model, dataset)]:
            raise CompanionFileError(scored)
        has_replies = any(each == whole and other.suffix.lower() != ".pkl" for other, each in folder.files.items())
        if (is_pickle or of_totals) and has_replies and not context.is_named:
            raise CompanionFileError
        if context.has_benchmark and not is_pickle and not folder.stems & {f"{whole}_acc", f"{whole}_score"}:
            return []
        raise NotARunError(_explain_lack_of_scores(folder, model, dataset))

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        records, spool, is_circular = [], Spool(), source.named.condition.get("split") == "circular"
        for table in read_batches(source.origin.path, "index", keep={"index"}):
            for line, row in table.iter_rows():
                records += _split_categories(_make_record(row, line, source, spool), source)
                is_circular = is_circular or bool(_CIRCULAR_LOG.search(row.get("log", "")[:200]))
        if all(record.scores[HEADLINE] is None for record in records):
            raise NotARunError(f"every score is blank; {source.total.describe()}")
        splits = {record.fields.get("split") for record in records}
        split = source.total.key.removeprefix("split=").partition("|")[0]
        counted_split = split if split in splits and len(splits) > 1 else None
        findings = Findings(source.total, is_circular=is_circular, counted_split=counted_split)
        return assemble(source.named, records, findings)

    def _find_run(
        self, probe: FileProbe, context: Context, folder: folders.Folder, stem: str, model: str
    ) -> list[RunSource]:
        dataset, ending = folder.split_ending(stem, model)
        state = look_up(folder.status, "datasets", dataset, "status")
        if state not in (None, "done"):
            raise NotARunError(f"its evaluation is unfinished: {folders.STATUS} says {state}")
        sampling = _SAMPLING.fullmatch(dataset)
        assert sampling
        named, judge = name_task(_HARNESS, sampling[1], context), folders.name_judge(ending)
        total = folder.find_total(model, dataset, ending, named.format.total)
        is_surely_ours = (
            named.is_known or judge or total.value is not None or f"{model}_{dataset}" in folder.stems - {stem}
        )
        if not is_surely_ours and (context.has_benchmark or not ending):
            return []  # A table of the user's own may also be named after its folder.
        if judge:
            tables = _list_scored_tables(folder, f"{model}_{dataset}_", but_for=probe.path)
            total = total._replace(is_shared=any(_is_of(each, folder, model, dataset) for each in tables))
        source = _Source(
            named.locate(self, probe.path, [probe.file], Recency(folders.rank_evaluation(probe.path), True), total[:2]),
            named.suggest_settings(model, judge=judge, frames=(sampling[2] or "").removeprefix("_")),
            named=named,
            total=total,
            judge=judge,
        )
        return [source]


def _find_model(stem: str, folder: folders.Folder, context: Context) -> str | None:
    """The model is the folder's name. In another folder, only --model or a known dataset shows where it ends."""
    for model in [*folder.list_models(), context.settings.get("model")]:
        if model and stem.startswith(f"{model}_") and stem != f"{model}_":
            return str(model)
    names = (re.sub(r"\(\?P<\w+>", "(?:", advice.names) for _, advice in list_formats(_HARNESS, context))
    return match[1] if (match := re.fullmatch(rf"(.+?)_(?:{'|'.join(names)})(?:_.+)?", stem)) else None


def _is_scored(probe: FileProbe) -> bool:
    if probe.has_extension(".pkl"):  # A pickle can run any code, and so is never opened.
        return False
    return any(probe.has_columns("index", "prediction", name) for name in _SCORE_COLUMNS)


def _has_no_items(probe: FileProbe) -> bool:
    """A table of the user's own may also be called `<model>_<name>_results.csv`."""
    return not any(header & {"id", "item", "idx", "question_id", "view"} for header in probe.possible_headers)


def _list_scored_tables(folder: folders.Folder, start: str, but_for: Path | None = None) -> list[Path]:
    paths = (path for path, stem in folder.files.items() if stem.startswith(start) and path != but_for)
    return [path for path in paths if _is_scored(FileProbe(path))]


def _is_of(path: Path, folder: folders.Folder, model: str, name: str) -> bool:
    """Return whether a scored table is of a dataset. Some totals are named after the table itself."""
    stem = folder.files[path]
    return stem == f"{model}_{name}" or folder.split_ending(stem, model)[0] == name


def _explain_lack_of_scores(folder: folders.Folder, model: str, dataset: str) -> str:
    total = folder.find_total(model, dataset, "", None).describe()
    pickles = [
        path
        for path, stem in folder.files.items()
        if re.fullmatch(rf"{re.escape(model)}_{re.escape(dataset)}_.*result", stem)
    ]
    if any(path.suffix.lower() == ".pkl" for path in pickles):
        return (
            f"the item scores of {dataset} are only in a pickle, which could run any code and is never opened; "
            f"{total}. A current VLMEvalKit writes them to a table"
        )
    return f"VLMEvalKit wrote no score for each item of {dataset}; {total}"


def _make_record(row: dict[str, str], line: int, source: _Source, spool: Spool) -> Record:
    if not row["index"]:
        raise BadFileError("the row has no index. Fill it in, or delete the row.", line=line, column="index")
    index = re.sub(r"^([0-9]+)\.0$", r"\1", row["index"])
    options = {name: _parse_options(row[name]) for name in OPTIONS_FIELDS if name in row}
    return Record(
        line,
        index,
        {HEADLINE: _read_score(row, line, source.total)},
        read_fields(row | options | {"index": index, "prediction": None, "log": None}),
        prediction=row.get("pred_extracted") or row.get("extracted"),
        truth=row.get("answer"),
        reply=spool.keep(row.get("prediction", "")),
        request=Request(finish_reason=read_finish_reason(row), fault=_find_fault(row, source.judge)),
    )


def _split_categories(record: Record, source: _Source) -> list[Record]:
    """A yes-or-no question may be in several categories, and the harness's total counts it once in each."""
    if not source.total.key.endswith("|acc") or "category" not in record.fields:
        return [record]
    categories = record.fields.pop("category").split(",")
    return [replace(record, member=name.strip(), fields=dict(record.fields)) for name in categories]


def _read_score(row: dict[str, str], line: int, total: Total) -> float | None:
    """Rows of different kinds fill different columns."""
    for name in (name for name in _SCORE_COLUMNS if name in row):
        try:
            if score := cells.parse_fraction(row[name]):
                return float(score)
        except ValueError as error:
            if name == "hit":
                raise BadFileError(str(error), line=line, column=name) from error
            raise NotARunError(f"its {name} is not from 0 to 1; {total.describe()}") from error
    return None


def _parse_options(cell: str) -> object:
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if len(cell) <= _LONGEST_OPTIONS and cell.startswith(("[", "{")):
            # NumPy prints a list without its commas, which would read as one long text.
            return ast.literal_eval(re.sub(r"""(?<=['"])\s+(?=['"])""", ", ", cell).replace("\\", ""))
    return None


def _find_fault(row: dict[str, str], judge: str | None) -> str | None:
    log = row.get("log", "")
    if "Failed to obtain answer" in row.get("prediction", ""):
        return "failed_request"
    if "randomly generate" in log:
        return "random_answer"
    return "no_judge" if "exact_matching" in log and judge not in (None, "exact_matching") else None
