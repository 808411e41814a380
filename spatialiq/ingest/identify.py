"""Deciding which runs each file holds."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from spatialiq import benchmarks
from spatialiq.errors import SpatialIQError
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import JSON_EXTENSIONS, JSON_LINES_EXTENSIONS, TABLE_EXTENSIONS, FileProbe
from spatialiq.files.records import read_records
from spatialiq.ingest import settings
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import Revision
from spatialiq.ingest.saved_flags import OVERRIDDEN_SETTINGS, SavedFlags
from spatialiq.phrases import short_path
from spatialiq.progress import log
from spatialiq.readers import READERS
from spatialiq.readers.interface import Context, NotARunError, Origin, Reader, RunSource
from spatialiq.readers.runs import RunSpec, Settings, merge_settings

# The starts of the names that people give these files by mistake, in lower case.
_NEAR_MISSES = {
    settings.FILE_NAME: ("runs.toml", "run.toml"),
    benchmarks.FILE_NAME: ("benchmark.toml", "benchmarks.toml"),
}


@dataclass(frozen=True)
class Candidate:
    """A run that a file holds. The plan decides whether it is loaded."""

    reader: Reader
    origin: Origin
    spec: RunSpec
    flags: Settings  # These are given now, or were saved when the file was loaded.
    is_described: bool = False  # Flags or a runs.toml say something of it, so it is more than a stray copy.
    supersedes: tuple[Path, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.origin.path


@dataclass(frozen=True)
class _UserSettings:
    settings: Settings
    flags_to_save: Settings
    notes: list[str]


def identify_runs(
    inputs: Inputs, flags: Settings, revisions: list[Revision], definitions: Definitions
) -> tuple[list[Candidate], Rejections]:
    identifier = _Identifier(inputs, flags, revisions, definitions)
    candidates: list[Candidate] = []
    claimed: set[Path] = set()  # One run may have many files.
    rejections = Rejections()
    for path in inputs.files:
        if path.name == benchmarks.FILE_NAME:
            if path in definitions.refused:
                rejections |= Rejections({path: definitions.refused[path]})
        elif path not in claimed:
            found, rejected = identifier.identify(path)
            candidates += found
            claimed |= {file.path for candidate in found for file in candidate.origin.files}
            if rejected:
                rejections |= rejected
    identifier.warn_of_unused_settings()
    return candidates, rejections


class _Identifier:
    """Flags given now come first, and a file's own defaults last. Of runs.toml and saved flags, the later wins."""

    def __init__(self, inputs: Inputs, flags: Settings, revisions: list[Revision], definitions: Definitions) -> None:
        self._inputs = inputs
        self._flags = flags
        self._revisions = revisions
        self._definitions = definitions
        self._saved_flags = SavedFlags(revisions, flags)
        self._settings_files = settings.SettingsFiles()
        self._origins: dict[str, list[Origin]] = defaultdict(list)
        for revision in revisions:
            self._origins[revision.origin.files[0].sha256].append(revision.origin)

    def identify(self, path: Path) -> tuple[list[Candidate], Rejections]:
        """Return neither runs nor a rejection for a file that is plainly something else, such as a README."""
        is_named = path in self._inputs.named_files
        is_described = bool(
            self._flags.keys() - {"benchmark"}
            or self._settings_files.has_own_entry(path)
            or self._saved_flags.may_have_some(path)
        )
        probe = FileProbe(path, whatever_extension=is_named or is_described)
        try:
            context = self._add_settings(
                probe, Context(is_named=is_named, is_described=is_described, stored=self._origins)
            )
            for reader in READERS:
                if reader.benchmark is None and (blocked := self._block_by_definition(probe, context)):
                    return [], blocked
                if candidates := self._find_candidates(reader, probe, context):
                    return candidates, Rejections()
            self._raise_why_not_a_run(probe, context)
        except (BadFileError, NotARunError) as error:
            return [], Rejections.from_error(path, error)
        return [], Rejections()

    def warn_of_unused_settings(self) -> None:
        """A mistyped file name would otherwise leave a run with its defaults, silently."""
        files = [*self._inputs.files, *(revision.path for revision in self._revisions)]
        for listing in (path for path in self._inputs.files if path.name == settings.FILE_NAME):
            names = {path.name for path in files}
            for path in files:
                if path.is_relative_to(listing.parent):
                    relative = path.relative_to(listing.parent)
                    names |= {each.as_posix() for each in (relative, *relative.parents)}
            for name in sorted(self._settings_files.in_folder(listing.parent).keys() - names):
                log.warning('%s lists "%s", but there is no such file.', short_path(listing), name)

    def _add_settings(self, probe: FileProbe, context: Context) -> Context:
        given = merge_settings(self._settings_files.for_file(probe.path), self._flags)
        if self._saved_flags.may_have_some(probe.path):
            # A file that has held several runs is ambiguous only if its rows have changed, which is not yet known.
            with suppress(BadFileError):
                given = self._gather_settings(probe.path, probe.file.sha256).settings
        definition = self._definitions.get(given.get("benchmark") or self._name_by_place(probe))
        return replace(context, settings=given, definition=definition.benchmark if definition else None)

    def _gather_settings(self, path: Path, sha256: str, listed_as: Path | None = None) -> _UserSettings:
        listed = self._settings_files.for_file(listed_as or path)
        saved, notes = self._saved_flags.find(path, sha256, listed)
        flags = merge_settings(saved, self._flags)
        overridden = {name: value for name, value in listed.items() if name in flags}
        return _UserSettings(
            merge_settings(listed, flags), flags | ({OVERRIDDEN_SETTINGS: overridden} if overridden else {}), notes
        )

    def _name_by_place(self, probe: FileProbe) -> str | None:
        """Return the benchmark of the nearest definition, or else the defined one that the file was loaded into."""
        if name := self._definitions.name_for(probe.path):
            return name
        for run in self._revisions:
            is_eligible = run.is_current and run.path.name == probe.path.name and not run.flags.get("benchmark")
            if is_eligible and self._definitions.get(run.spec.benchmark):
                has_moved_here = run.is_gone() and run.origin.files[0].sha256 == probe.file.sha256
                if run.is_at(probe.path) or has_moved_here:
                    return run.spec.benchmark
        return None

    def _block_by_definition(self, probe: FileProbe, context: Context) -> Rejections:
        """A table cannot even be recognised without its definition, which may rename its columns."""
        place = self._definitions.nearest(probe.path)
        if place in self._definitions.refused and (context.is_named or probe.possible_headers):
            return Rejections({place: self._definitions.refused[place]}, blocked={probe.path: place})
        return Rejections()

    def _find_candidates(self, reader: Reader, probe: FileProbe, context: Context) -> list[Candidate]:
        sources = reader.find(probe, context)
        candidates = [self._describe(reader, source, probe, context, is_alone=len(sources) == 1) for source in sources]
        if reader.benchmark or not candidates:
            return candidates
        # Flags that were saved with a table's rows can name another benchmark than the one that it was read for.
        definition = self._definitions.get(candidates[0].spec.benchmark)
        if (benchmark := definition.benchmark if definition else None) is context.definition:
            return candidates
        context = replace(context, definition=benchmark)
        sources = reader.find(probe, context)
        named = [
            replace(each, defaults=each.defaults | {"benchmark": candidates[0].spec.benchmark}) for each in sources
        ]
        return [self._describe(reader, source, probe, context, is_alone=len(sources) == 1) for source in named]

    def _describe(
        self, reader: Reader, source: RunSource, probe: FileProbe, context: Context, *, is_alone: bool
    ) -> Candidate:
        user = self._gather_settings(source.origin.path, source.origin.sha256, listed_as=probe.path)
        given, flags = user.settings, user.flags_to_save
        if "model" in given and not is_alone:
            raise BadFileError("it holds several models, so it cannot be given one name. Edit its model column.")
        if benchmark := reader.benchmark:
            if context.is_named and given.get("benchmark", benchmark) != benchmark:
                raise BadFileError(f"it is a {benchmark} file, not {given['benchmark']}.")
            flags = {name: value for name, value in flags.items() if name != "benchmark"}
        else:
            benchmark = given.get("benchmark") or source.defaults.get("benchmark") or self._name_by_place(probe)
            if not benchmark or benchmark in benchmarks.builtin_definitions():
                raise context.rejection(
                    "it is a table of scores. Give its benchmark a name of its own with --benchmark, "
                    f"or in a {benchmarks.FILE_NAME}."
                )
        if "model" not in source.defaults | given:
            raise context.rejection("nothing says which model it is from. Give --model, or list it in runs.toml.")
        hints = [hint for key, hint in source.hints.items() if key not in given | given.get("condition", {})]
        return Candidate(
            reader,
            source.origin,
            reader.describe(source, given | {"benchmark": benchmark}),
            flags,
            is_described=bool(self._flags or self._settings_files.for_file(probe.path)),
            supersedes=source.supersedes,
            notes=user.notes + hints,
        )

    def _raise_why_not_a_run(self, probe: FileProbe, context: Context) -> None:
        path = probe.path
        if not path.exists() and probe.has_extension(*TABLE_EXTENSIONS, *JSON_LINES_EXTENSIONS):
            raise NotARunError("it is a broken link")
        if self._saved_flags.may_have_some(path):
            self._gather_settings(path, probe.file.sha256)  # This refuses a file that could be any of several runs.
        if probe.has_extension(*JSON_LINES_EXTENSIONS):
            next(read_records(path), None)  # An unreadable file must not pass for one of an unknown kind.
        if probe.has_extension(*JSON_LINES_EXTENSIONS) or (probe.keys and context.is_named):
            reason = "its records are not the per-item results of a benchmark that spatialiq knows."
            raise _find_explanation(probe, context, for_any_benchmark=True) or context.rejection(reason)
        for name, starts in _NEAR_MISSES.items():
            if path.name.lower().startswith(starts) and not path.with_name(name).exists():
                raise context.rejection(f"it is read only if it is named exactly {name}.")
        if explanation := _find_explanation(probe, context):
            raise explanation


def could_hold_runs(path: Path) -> bool:
    """Return whether a file's name leaves it possible that it, or a file that it lists, will be loaded."""
    return path.name.lower().endswith((*TABLE_EXTENSIONS, *JSON_EXTENSIONS, *_NEAR_MISSES))


def _find_explanation(probe: FileProbe, context: Context, *, for_any_benchmark: bool = False) -> SpatialIQError | None:
    readers = [reader for reader in READERS if reader.benchmark is None or not for_any_benchmark]
    return next(filter(None, (reader.explain(probe, context) for reader in readers)), None)
