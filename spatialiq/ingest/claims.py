"""Which runs each file claims to be."""

from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.ingest import naming, readers
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.readers import spatial_iq
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.remembered import OVERRODE, RememberedFlags
from spatialiq.ingest.sample import JSON_LINES, Sample
from spatialiq.ingest.settings import FILE_NAME, Settings, SettingsFiles, merged
from spatialiq.ingest.shape import EXTENSIONS
from spatialiq.ingest.source import Source
from spatialiq.warehouse import sql_folders

_NAME_IT = "Name it eval_raw_<model>_<text|mcq|image>.csv, list it in runs.toml, or load it with --model."


@dataclass(frozen=True)
class Claim:
    source: Source
    spec: RunSpec
    flags: Settings  # Given now, or remembered from when the file was loaded.
    is_described: bool = False  # By flags given now or by a runs.toml, and not by defaults alone.
    notes: list[str] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def stamp(self) -> str:
        return self.source.stamp

    @property
    def sha256(self) -> str:
        return self.source.sha256


class Claims:
    """Flags given now come first, and the file's defaults last. Of `runs.toml` and earlier flags, the later wins."""

    def __init__(self, inputs: Inputs, flags: Settings, revisions: list[Revision]) -> None:
        self._named_files = set(inputs.named_files)
        self._flags = flags
        self._remembered = RememberedFlags(revisions, flags)
        self._claimed: set[Path] = set()
        self.settings_files = SettingsFiles()

    def of(self, path: Path) -> list[Claim]:
        """Nothing for a file that is plainly something else, such as a README, or is part of a run already claimed."""
        if path in self._claimed:
            return []
        is_meant = bool(
            self._flags.keys() - {"benchmark"} or self.settings_files.names(path) or self._remembered.has_any(path)
        )
        sample = Sample(path, is_named=is_meant or path in self._named_files)
        is_named_as_run = bool(naming.from_file_name(path))
        if sources := [] if is_named_as_run else readers.recognise(sample):
            self._claimed |= {file.path for source in sources for file in source.files}
            return [self._of_source(source, path, is_alone=len(sources) == 1) for source in sources]
        if is_named_as_run or (is_meant and not sample.keys):
            return [self._of_spatial_iq(sample)]
        self._explain_unknown(sample)
        return []

    def _of_source(self, source: Source, path: Path, *, is_alone: bool) -> Claim:
        given, flags, notes = self._settings(source, path)
        if "model" in given and not is_alone:
            raise BadFileError("it holds several models, so it cannot be given one name. Edit its model column.")
        settings = merged(source.defaults, given)
        if "benchmark" in source.defaults:
            if path in self._named_files and settings["benchmark"] != source.defaults["benchmark"]:
                raise BadFileError(f"it is a {source.defaults['benchmark']} file, not {settings['benchmark']}.")
            settings["benchmark"] = source.defaults["benchmark"]
            flags.pop("benchmark", None)
        elif settings.get("benchmark") in (None, *sql_folders.benchmarks()):
            raise self._unusable(
                path, "it is a table of scores. Give its benchmark a name of its own with --benchmark."
            )
        if "model" not in settings:
            raise self._unusable(path, "nothing says which model it is from. Give --model, or list it in runs.toml.")
        notes += [hint for key, hint in source.hints.items() if key not in given.get("condition", {})]
        return Claim(source, naming.describe_other(settings), flags, bool(given), notes)

    def _of_spatial_iq(self, sample: Sample) -> Claim:
        path, source = sample.path, spatial_iq.source(sample)
        settings, flags, notes = self._settings(source, path)
        flags.pop("benchmark", None)
        if path in self._named_files and settings.get("benchmark", spatial_iq.BENCHMARK) != spatial_iq.BENCHMARK:
            raise BadFileError("a table of your own needs the columns model, task, item and score.")
        stated = naming.from_file_name(path) | settings
        if "model" not in stated:
            self._explain_unknown(sample)
            raise NotARunError(f"its name gives no model. {_NAME_IT}")
        if "modality" not in stated and "choices" in stated:
            settings["modality"] = "mcq"
        elif "modality" not in stated:
            settings["modality"] = spatial_iq.apparent_modality(spatial_iq.read(sample.content))
            notes.append(f"taken as {settings['modality']} from its columns; set the modality if that is wrong")
        is_described = bool(self._flags or self.settings_files.for_file(path))
        return Claim(source, naming.describe(path, settings), flags, is_described, notes)

    def _settings(self, source: Source, path: Path) -> tuple[Settings, Settings, list[str]]:
        """All that the user has said of a file, the flags among it to remember, and notes."""
        listed = self.settings_files.for_file(path)
        remembered, notes = self._remembered.of(source.path, source.sha256, listed)
        flags = merged(remembered, self._flags)
        settings = merged(listed, flags)
        if overridden := {name: value for name, value in listed.items() if name in flags}:
            flags[OVERRODE] = overridden
        return settings, flags, notes

    def _unusable(self, path: Path, reason: str) -> Exception:
        return BadFileError(reason) if path in self._named_files else NotARunError(reason)

    def _explain_unknown(self, sample: Sample) -> None:
        path, name = sample.path, sample.path.name.lower()
        if name.startswith("eval_main_ocr_"):
            raise NotARunError(spatial_iq.OCR_FILE)
        if not path.exists() and name.endswith((*EXTENSIONS, *JSON_LINES)):
            raise NotARunError("it is a broken link")
        sample.check_readable()
        if name.endswith(JSON_LINES) or (sample.keys and path in self._named_files):
            raise self._unusable(path, "its records are not the per-item results of a benchmark that spatialiq knows.")
        if "benchmark" in self._flags and name.endswith(EXTENSIONS):
            raise self._unusable(path, "a table of your own needs the columns model, task, item and score.")
        if path in self._named_files:
            raise BadFileError(f"its name gives no model. {_NAME_IT}")
        if name.startswith(("runs.toml", "run.toml")) and not path.with_name(FILE_NAME).exists():
            raise NotARunError(f"settings are read only from a file named exactly {FILE_NAME}")
        if name.endswith("_acc.csv"):
            raise NotARunError("it holds a harness's totals, not items")
        if name.endswith(EXTENSIONS):
            raise NotARunError(f"its name gives no model and modality. {_NAME_IT}")
        if "eval_raw" in name or name.endswith((".xls", ".ods")):
            raise NotARunError(f"its name does not end in {', '.join(sorted(EXTENSIONS))}")
