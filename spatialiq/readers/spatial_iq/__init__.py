"""Spatial-IQ's result files: a row per scene, and for each task a score with optional companions."""

from spatialiq.errors import SpatialIQError
from spatialiq.files.probe import TABLE_EXTENSIONS, FileProbe
from spatialiq.readers.interface import Context, NotARunError, Reader, RunSource
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.scans import Scan
from spatialiq.readers.spatial_iq import columns, names

_NAME_IT = "Name it eval_raw_<model>_<text|mcq|image>.csv, list it in runs.toml, or load it with --model."


class _SpatialIqReader(Reader):
    name = benchmark = columns.BENCHMARK

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        table = columns.read_scenes(source.origin.path)
        if (apparent := columns.guess_modality(table)) not in ("text", run.modality):
            table.notes.append(
                f"loaded as {run.modality}, but its columns are those of {apparent} runs; check its name"
            )
        return columns.unpivot_tasks(table)

    def describe(self, source: RunSource, settings: Settings) -> RunSpec:
        return names.describe_run(source.origin.path, source.defaults, settings)


class ReaderByFileName(_SpatialIqReader):
    """Reads the files that are named like `eval_raw_<model>_text.csv`."""

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        defaults = names.parse_file_name(probe.path)
        return [RunSource(self.locate(probe.file), defaults)] if defaults else []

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
            return [RunSource(self.locate(probe.file), {"modality": "mcq"})]
        scan = self._scan_for_modality(probe, context)
        hint = f"taken as {scan.defaults['modality']} from its columns; set the modality if that is wrong"
        return [RunSource(self.locate(probe.file, scan=scan), scan.defaults, hints={"modality": hint})]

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
        return Scan(probe.file.sha256, {"modality": columns.guess_modality(columns.read_scenes(probe.path))})
