"""Deciding which runs each file holds."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from pathlib import Path

from spatialiq import benchmarks
from spatialiq.errors import SpatialIQError
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import JSON_EXTENSIONS, JSON_LINES_EXTENSIONS, TABLE_EXTENSIONS, FileProbe
from spatialiq.ingest import settings
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import Revision
from spatialiq.ingest.saved_flags import MAPPED_FOLDER, OVERRIDDEN_SETTINGS, SavedFlags
from spatialiq.ingest.trees import TreeNames, name_by_folders
from spatialiq.phrases import short_path
from spatialiq.progress import Track, log, untracked
from spatialiq.readers import READERS, long_table
from spatialiq.readers.folders import find_place, is_only_seed_or_step, name_file
from spatialiq.readers.interface import (
    CompanionFileError,
    Context,
    GuessedTableError,
    NotARunError,
    Origin,
    Reader,
    RunSource,
    Surroundings,
)
from spatialiq.readers.runs import Settings, as_benchmark_name, merge_settings
from spatialiq.table import Table
from spatialiq.warehouse.engine import Parameters

# These flags hold for every table of an ingest. The others describe one run.
SHARED_FLAGS = {"benchmark", "columns"}
# The starts of the names that people give these files by mistake, in lower case.
_NEAR_MISSES = {
    settings.FILE_NAME: ("runs.toml", "run.toml"),
    benchmarks.FILE_NAME: ("benchmark.toml", "benchmarks.toml"),
}


@dataclass(frozen=True)
class _UserSettings:
    settings: Settings
    flags_to_save: Settings
    notes: list[str]


def identify_runs(
    inputs: Inputs,
    flags: Settings,
    revisions: list[Revision],
    definitions: Definitions,
    query_warehouse: Callable[[str, Parameters], Table] = Surroundings.query_warehouse,
    track: Track = untracked,
) -> tuple[list[Candidate], Rejections]:
    identifier = _Identifier(inputs, flags, revisions, definitions, query_warehouse)
    candidates: list[Candidate] = []
    claimed = identifier.claimed
    rejected: dict[Path, Rejections] = {}

    def identify(path: Path, *, may_guess: bool = False) -> None:
        if path not in claimed:
            found, rejected[path] = identifier.identify(path, may_guess=may_guess)
            candidates.extend(found)
            for file in (file for candidate in found for file in candidate.origin.files):
                claimed.add(file.path)
                rejected.pop(file.path, None)  # A file that is no run by itself may be a part of this one.

    for path in track("Reading files", inputs.files):
        if path.name != benchmarks.FILE_NAME:
            identify(path)
        elif path in definitions.refused:
            rejected[path] = Rejections({path: definitions.refused[path]})
    for path in list(identifier.holders):
        identify(path)
    with_own_names = {each.spec.benchmark for each in candidates if each.origin.reader == long_table.NAME}
    for path, benchmark in list(identifier.guessed.items()):
        if benchmark not in with_own_names or any(run.is_current and run.is_at(path) for run in revisions):
            identify(path, may_guess=True)
    identifier.warn_of_unused_settings(candidates)
    return name_by_folders(candidates, revisions), reduce(or_, filter(None, rejected.values()), Rejections())


class _Identifier:
    """Flags given now come first, and a file's own defaults last. Of runs.toml and saved flags, the later wins."""

    def __init__(
        self,
        inputs: Inputs,
        flags: Settings,
        revisions: list[Revision],
        definitions: Definitions,
        query_warehouse: Callable[[str, Parameters], Table],
    ) -> None:
        self._inputs = inputs
        self._flags = flags
        self._revisions = revisions
        self._definitions = definitions
        self._saved_flags = SavedFlags(revisions, flags)
        self._settings_files = settings.SettingsFiles()
        self._surroundings = Surroundings(inputs.folders, inputs.files, self._settings_files.for_file, query_warehouse)
        self._origins: dict[str, list[Origin]] = defaultdict(list)
        for revision in revisions:
            for origin in revision.parts:
                self._origins[origin.files[0].sha256].append(origin)
        self._tree_names = TreeNames(revisions)
        self._in_defined_benchmarks = [
            run
            for run in revisions
            if run.is_current
            and definitions.get(run.spec.benchmark)
            and not (run.flags.get("benchmark") or (run.origin.scan and "benchmark" in run.origin.scan.defaults))
        ]
        self.guessed: dict[Path, str | None] = {}  # Each table that fits only by usual names has its benchmark here.
        self.claimed: set[Path] = set()  # One run may have many files.
        self.holders: list[Path] = []  # The user named files that stand for these.

    def identify(self, path: Path, *, may_guess: bool = False) -> tuple[list[Candidate], Rejections]:
        """Return neither runs nor a rejection for a file that is plainly something else, such as a README."""
        is_named = path in self._inputs.named_files
        if any(reader.passes_over(path) for reader in READERS):
            reason = "it lies among a benchmark's results, but holds none, and is not opened. Name its folder."
            return [], Rejections.from_error(path, BadFileError(reason)) if is_named else Rejections()
        is_described = bool(
            (self._flags.keys() - SHARED_FLAGS and self._inputs.is_one_file)
            or self._settings_files.has_own_entry(path)
            or self._saved_flags.may_have_some(path)
        )
        probe = FileProbe(path, whatever_extension=is_named or is_described)
        context = Context(
            is_named=is_named,
            is_described=is_described,
            is_in_tree=find_place(path) is not None,
            may_guess=may_guess,
            stored=self._origins,
            surroundings=self._surroundings,
        )
        try:
            context = self._add_settings(probe, context)
            for reader in READERS:
                if reader.benchmark is None and (blocked := self._block_by_definition(probe, context)):
                    return [], blocked
                if candidates := self._find_candidates(reader, probe, context):
                    return candidates, Rejections()
            self._raise_why_not_a_run(probe, context)
        except CompanionFileError as companion:
            self.holders += companion.holders if is_named else []
        except (BadFileError, NotARunError) as error:
            if isinstance(error, GuessedTableError):
                self.guessed[path] = context.settings.get("benchmark") or self._name_by_place(probe)
            return [], Rejections.from_error(path, error, is_named=is_named)
        return [], Rejections()

    def warn_of_unused_settings(self, candidates: list[Candidate]) -> None:
        """A mistyped file name would otherwise leave a run with its defaults, silently."""
        files = [*self._inputs.files, *(run.path for run in self._revisions), *(each.path for each in candidates)]
        for listing in (path for path in self._inputs.files if path.name == settings.FILE_NAME):
            names = {path.name for path in files}
            for path in files:
                if path.is_relative_to(listing.parent):
                    relative = path.relative_to(listing.parent)
                    names |= {each.as_posix() for each in (relative, *relative.parents)}
            for name in sorted(self._settings_files.in_folder(listing.parent).keys() - names):
                log.warning('%s lists "%s", but there is no such file.', short_path(listing), name)

    def _add_settings(self, probe: FileProbe, context: Context) -> Context:
        given = self._gather_settings(probe.path, None).settings
        if self._saved_flags.may_have_some(probe.path):
            # A file that has held several runs is ambiguous only if its rows have changed, which is not yet known.
            with suppress(BadFileError):
                given = self._gather_settings(probe.path, probe.file.sha256).settings
        definition = self._definitions.get(name := given.get("benchmark") or self._name_by_place(probe))
        return replace(
            context,
            settings=given,
            definition=definition.benchmark if definition else None,
            has_benchmark=bool(name),
            definitions=self._definitions.list_benchmarks(),
        )

    def _gather_settings(
        self, path: Path, sha256: str | None, listed_as: Path | None = None, *, is_table: bool = True
    ) -> _UserSettings:
        """Without the hash, this leaves out the flags that were saved with the file's own run."""
        listed = self._settings_files.for_file(listed_as or path)
        saved, notes = self._saved_flags.find(path, sha256, listed) if sha256 else ({}, [])
        if is_table and "columns" not in saved | listed | self._flags:
            inherited, more_notes = self._saved_flags.find_columns(path)
            saved, notes = (
                {name: value for name, value in inherited.items() if name not in listed} | saved,
                notes + more_notes,
            )
        flags = merge_settings(saved, self._flags)
        folders = [folder for folder in self._inputs.folders if path.is_relative_to(folder)]
        if folders and "columns" in self._flags:
            flags[MAPPED_FOLDER] = str(folders[0])
        overridden = {name: value for name, value in listed.items() if name in flags}
        return _UserSettings(
            merge_settings(listed, flags), flags | ({OVERRIDDEN_SETTINGS: overridden} if overridden else {}), notes
        )

    def _name_by_place(self, probe: FileProbe) -> str | None:
        """Return the benchmark of the nearest definition, or else the defined one that the file was loaded into."""
        if name := self._definitions.name_for(probe.path):
            return name
        for run in self._in_defined_benchmarks:
            if run.has_file_name(probe.path):
                has_moved_here = run.origin.files[0].sha256 == probe.file.sha256 and run.is_gone()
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
        self.claimed.update(path for source in sources for path in source.small_files)
        has_several = len({each.defaults.get("model") for each in sources}) > 1
        candidates = [self._describe(reader, source, probe, context, has_several=has_several) for source in sources]
        if reader.benchmark or reader.is_harness:
            return candidates
        # Saved flags or the table's own column can name another benchmark than the one that it was read for.
        settled = []
        for name in dict.fromkeys(each.spec.benchmark for each in candidates):
            definition = self._definitions.get(name)
            if (benchmark := definition.benchmark if definition else None) is context.definition:
                settled += [each for each in candidates if each.spec.benchmark == name]
                continue
            defined = replace(context, definition=benchmark)
            named = [
                replace(each, defaults={"benchmark": name} | each.defaults) for each in reader.find(probe, defined)
            ]
            again = [self._describe(reader, source, probe, defined, has_several=has_several) for source in named]
            settled += [each for each in again if each.spec.benchmark == name]
        return settled

    def _describe(
        self, reader: Reader, source: RunSource, probe: FileProbe, context: Context, *, has_several: bool
    ) -> Candidate:
        is_table = not (reader.benchmark or reader.is_harness)
        listed_as = source.origin.path if source.is_many else probe.path
        user = self._gather_settings(source.origin.path, source.origin.sha256, listed_as, is_table=is_table)
        given, flags = user.settings, user.flags_to_save
        if "model" in given and has_several:
            raise BadFileError("it holds several models, so it cannot be given one name. Edit its model column.")
        if not is_table:
            flags = {name: value for name, value in flags.items() if name not in ("columns", MAPPED_FOLDER)}
        # A folder's --benchmark is for the tables in it, and not for the many benchmarks that a harness has run.
        is_left_alone = reader.is_harness and not (context.is_named or context.is_described)
        if benchmark := source.defaults["benchmark"] if is_left_alone else reader.benchmark:
            if context.is_named and given.get("benchmark", benchmark) != benchmark:
                raise BadFileError(f"it is a {benchmark} file, not {given['benchmark']}.")
            flags = {name: value for name, value in flags.items() if name != "benchmark"}
        else:
            # A table gives its own benchmark only through a column that is mapped to it, or where nothing else does.
            stated = [given, source.defaults] if reader.is_harness else [source.defaults, given]
            benchmark = stated[0].get("benchmark") or stated[1].get("benchmark") or self._name_by_place(probe)
            if not benchmark and context.is_in_tree and not is_only_seed_or_step(name_file(probe.path)):
                benchmark = as_benchmark_name(name_file(probe.path))
            if not benchmark or benchmark in benchmarks.builtin_definitions():
                raise context.rejection(
                    "it is a table of scores. Give its benchmark a name of its own with --benchmark, "
                    f"or in a {benchmarks.FILE_NAME}."
                )

        def describe_as(source: RunSource) -> Candidate:
            hints = [hint for key, hint in source.hints.items() if key not in given | given.get("condition", {})]
            return Candidate(
                reader,
                source,
                reader.describe(source, given | {"benchmark": benchmark}),
                flags,
                is_described=bool(self._flags or self._settings_files.for_file(listed_as)),
                is_named=context.is_named,
                notes=user.notes + hints,
            )

        candidate = describe_as(source) if "model" in given else self._tree_names.propose(source, describe_as)
        if candidate is None:
            entry = f' as ["{listed_as.name}"]' if source.is_many else ""
            raise context.rejection(
                f"nothing says which model it is from. Give --model, or list it in runs.toml{entry}."
            )
        return candidate

    def _raise_why_not_a_run(self, probe: FileProbe, context: Context) -> None:
        path = probe.path
        if not path.exists() and probe.has_extension(*TABLE_EXTENSIONS, *JSON_LINES_EXTENSIONS):
            raise NotARunError("it is a broken link")
        if self._saved_flags.may_have_some(path):
            self._gather_settings(path, probe.file.sha256)  # This refuses a file that could be any of several runs.
        if probe.has_extension(*TABLE_EXTENSIONS, *JSON_LINES_EXTENSIONS):
            probe.check_readable()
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
    return path.name.lower().endswith((*TABLE_EXTENSIONS, *JSON_EXTENSIONS, ".eval", ".zip", *_NEAR_MISSES))


def _find_explanation(probe: FileProbe, context: Context, *, for_any_benchmark: bool = False) -> SpatialIQError | None:
    readers = [reader for reader in READERS if reader.benchmark is None or not for_any_benchmark]
    return next(filter(None, (reader.explain(probe, context) for reader in readers)), None)
