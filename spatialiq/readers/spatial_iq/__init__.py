"""Spatial-IQ's result files: a row per scene, and for each task a score with optional companions."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.files.content import File, hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import TABLE_EXTENSIONS, FileProbe
from spatialiq.files.text_table import TextTable
from spatialiq.readers.interface import Context, NotARunError, Reader, RunSource, UnscoredError
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.scans import Scan
from spatialiq.readers.spatial_iq import columns, names, ocr, scoring
from spatialiq.readers.spatial_iq.truths import Truths

_MANIFEST = "paper_output_manifest"
_NAME_IT = "Name it eval_raw_<model>_<text|mcq|image>.csv, list it in runs.toml, or load it with --model."


@dataclass(frozen=True, kw_only=True)
class _Completed(RunSource):
    """A file that lacked scores, with those that have been found or worked out for it."""

    table: TextTable


class _SpatialIqReader(Reader):
    name = benchmark = columns.BENCHMARK

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        table = source.table if isinstance(source, _Completed) else columns.read_scenes(source.origin.path)
        table = replace(table, notes=list(table.notes))
        if (apparent := columns.guess_modality(table)) not in ("text", run.modality):
            table.notes.append(
                f"loaded as {run.modality}, but its columns are those of {apparent} runs; check its name"
            )
        return columns.unpivot_tasks(table)

    def describe(self, source: RunSource, settings: Settings) -> RunSpec:
        return names.describe_run(source.origin.path, source.defaults, settings)

    def _complete(self, source: RunSource, probe: FileProbe, context: Context) -> RunSource:
        """Join an image run to its OCR logs, and score a file that has only answers. Leave any other as it is."""
        stated = source.defaults | context.settings
        is_known = any(origin.sha256 == probe.file.sha256 for origin in self.recall(probe.file, context))
        if stated["modality"] == "image":
            return self._join_ocr(source, source.defaults.get("model") or stated.get("model", ""), probe, context)
        if is_known or columns.starts_with_scores(probe) or not (table := _read_if_sound(probe)):
            return source
        if columns.has_scores(table) or not (answers := scoring.read_answer_columns(table, stated["modality"])):
            return source
        table.notes.append("it has answers but no scores, and is scored here")
        scoring.score_answers(table, answers, stated["modality"], Truths.of_ingest(context))
        if not columns.has_scores(table):
            raise UnscoredError(
                "it has answers, but no scores and no truth. Truth was sought in its _gt columns, in each gt.json of "
                "the folders given, and in the runs already loaded. Add one of those, or score the run first."
            )
        return _with_table(source, table, [probe.file])

    def _join_ocr(self, source: RunSource, model: str, probe: FileProbe, context: Context) -> RunSource:
        if columns.starts_with_scores(probe, "main") or not (logs := ocr.find_logs(probe.path, model, context)):
            return source
        if not (table := _read_if_sound(probe)) or any(table.get_column("main")):
            return source
        ocr.join_logs(table, logs)
        return _with_table(source, table, [probe.file, *map(hash_file, logs)])


def _read_if_sound(probe: FileProbe) -> TextTable | None:
    """A bad file is refused when its run is read, as any other is."""
    with suppress(BadFileError):
        return columns.read_scenes(probe.path, may_be_unscored=True)
    return None


def _with_table(source: RunSource, table: TextTable, files: list[File]) -> RunSource:
    origin = replace(source.origin, files=tuple(sorted(files)), sha256=scoring.hash_table(table))
    return _Completed(origin, source.defaults, hints=source.hints, table=table)


class ReaderByFileName(_SpatialIqReader):
    """Reads the files that are named like `eval_raw_<model>_text.csv`."""

    def passes_over(self, path: Path) -> bool:
        """An upstream clone also holds the paper's finished tables, which a report's manifest lists."""
        if path.parent.name == "tables" and not names.parse_file_name(path):
            return (path.parent.parent / f"{_MANIFEST}.csv").exists()
        return path.stem == _MANIFEST

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        defaults = names.parse_file_name(probe.path)
        return [self._complete(RunSource(self.locate(probe.file), defaults), probe, context)] if defaults else []

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        return NotARunError(columns.OCR_FILE) if probe.path.name.lower().startswith("eval_main_ocr_") else None


class ReaderBySettings(_SpatialIqReader):
    """Reads a table of any name that no other reader knows, once settings or its folders have given its model."""

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        is_given_a_model = context.is_described and "model" in context.settings
        if probe.keys or not (is_given_a_model or (context.is_in_tree and columns.has_scenes_and_scores(probe))):
            return []
        is_said_to_be_another = context.definition or context.settings.get("benchmark", self.name) != self.name
        if is_said_to_be_another and not probe.has_columns(columns.KEY):
            return []
        if context.settings.keys() & {"modality", "choices"}:
            return [self._complete(RunSource(self.locate(probe.file), {"modality": "mcq"}), probe, context)]
        scan = self._scan_for_modality(probe, context)
        hint = f"taken as {scan.defaults['modality']} from its columns; set the modality if that is wrong"
        source = RunSource(self.locate(probe.file, scan=scan), scan.defaults, hints={"modality": hint})
        return [self._complete(source, probe, context)]

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        if context.is_named or (context.is_described and not probe.keys):
            return context.rejection(f"its name gives no model. {_NAME_IT}")
        if probe.has_extension(*TABLE_EXTENSIONS):
            other = "" if probe.has_columns(columns.KEY) else " For a table of your own, see --benchmark and --column."
            return NotARunError(f"its name gives no model and modality. {_NAME_IT}{other}")
        if "eval_raw" in probe.path.name.lower() or probe.has_extension(".xls", ".ods"):
            return NotARunError(f"its name does not end in {', '.join(sorted(TABLE_EXTENSIONS))}")
        return None

    def _scan_for_modality(self, probe: FileProbe, context: Context) -> Scan:
        for origin in self.recall(probe.file, context):
            if origin.scan:
                return origin.scan
        table = columns.read_scenes(probe.path, may_be_unscored=True)
        return Scan(probe.file.sha256, {"modality": columns.guess_modality(table)})
