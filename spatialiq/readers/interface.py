"""What every reader does: find the runs in a file of its format, say what each run is, and give its rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.files.content import File
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec, Settings, make_run_spec, merge_settings
from spatialiq.readers.scans import Scan
from spatialiq.table import Table
from spatialiq.warehouse.engine import Parameters


class NotARunError(SpatialIQError):
    """A file is sound, but is something other than a run. The message says what it is."""


class GuessedTableError(NotARunError):
    """A table fits only by the usual names of its columns. It is loaded unless there are others with our own."""


class NotShardsError(SpatialIQError):
    """Several files claim one run, and are not parts of it. The message, if any, says why."""


class UnscoredError(BadFileError):
    """A run has no score yet. It is skipped if it is only one of a folder's files, and is otherwise refused."""

    def __init__(self, problem: str = "there is no scored item. Score the run first.") -> None:
        super().__init__(problem)


class CompanionFileError(NotARunError):
    """A file belongs to a run that is found through another file, and so needs no word of its own."""

    def __init__(self, holders: Sequence[Path] = ()) -> None:
        super().__init__("it goes with the files that hold the items")
        self.holders = holders  # Where the user names this file, these are loaded in its place.


class Recency(NamedTuple):
    """Orders the files that a harness writes for one run. Of one evaluation, the scored file is the later."""

    evaluated_at: str = ""
    is_scored: bool = False


UNDATED = Recency()


@dataclass(frozen=True)
class FolderName:
    """The id that a file's folders gave its run, in place of the model that the file names, if it names one."""

    model: str
    own_model: str | None
    keeps_model: bool  # The id is the file's own model with the folders' seed and step.


@dataclass(frozen=True)
class Origin:
    """Where a run's rows come from. This is stored with each revision."""

    reader: str
    reader_version: int
    path: Path  # For a run of many files, this is a pattern that matches them.
    files: tuple[File, ...]
    sha256: str  # This stands for the run's content, which may be several files, or part of one.
    recency: Recency = UNDATED
    scan: Scan | None = None
    shards: tuple["Origin", ...] = ()  # A table that lies in several files has the origin of each here.
    folder_name: FolderName | None = None


@dataclass(frozen=True)
class RunSource:
    """A run that a reader has found. A reader may extend this with what it has learned on the way."""

    origin: Origin
    defaults: Settings  # The file itself suggests these. The user's settings override them.
    supersedes: tuple[Path, ...] = ()  # This run takes the place of those files' runs, even under another condition.
    hints: dict[str, str] = field(default_factory=dict)  # Each is a note to give unless the user sets that key.
    small_files: Sequence[Path] = ()  # Where the origin records many small files as one, these are the files.

    @property
    def is_many(self) -> bool:
        return self.origin.files[0].is_many


@dataclass(frozen=True)
class Surroundings:
    """What else an ingest has to hand, for a run whose truth or scores lie outside its own files."""

    folders: Sequence[Path] = ()
    files: Sequence[Path] = ()
    list_settings: Callable[[Path], Settings] = lambda _: {}  # This gives what runs.toml says of a path.
    query_warehouse: Callable[[str, Parameters], Table] = lambda _, __: Table([], [])
    kept: dict[Hashable, Any] = field(default_factory=dict)  # Readers keep here what several files of it need.


@dataclass(frozen=True)
class Context:
    """What is known about a file apart from its content."""

    settings: Settings = field(default_factory=dict)  # These come from flags, earlier flags and runs.toml.
    is_named: bool = False  # The user gave its path, and not just its folder's.
    is_described: bool = False  # Some settings are for this file in particular.
    definition: Benchmark | None = None  # This applies if the file is a table of the user's own.
    has_benchmark: bool = False  # A flag, a runs.toml or a definition names the benchmark of such a table.
    is_in_tree: bool = False  # Its folders can name its run, as grpo/seed1/checkpoint-400/ does.
    may_guess: bool = False  # No table of that benchmark has our own names for its columns.
    definitions: Sequence[Benchmark] = ()  # These are all the user's, which may say how to read a harness's files.
    stored: Mapping[str, Sequence[Origin]] = field(default_factory=dict)  # These are keyed by their files' hashes.
    surroundings: Surroundings = field(default_factory=Surroundings)

    def rejection(self, reason: str) -> SpatialIQError:
        """Return a refusal for a file that the user named, and a reason to skip any other."""
        return BadFileError(reason) if self.is_named else NotARunError(reason)


class Reader(ABC):
    """A reader knows a format. Duplicates, secrets in cells, and clusters across runs are left to the loader."""

    name: ClassVar[str]
    version: ClassVar[int] = 1  # Raise this only when the same file would give other rows.
    benchmark: ClassVar[str | None]  # This is None for a format that serves any benchmark.
    is_harness: ClassVar[bool] = False  # A harness's files name their own benchmark.

    def passes_over(self, path: Path) -> bool:
        """Say whether a file in a folder is, by its path alone, a part of this format that no reader may open."""
        return False

    @abstractmethod
    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        """Return the runs in a file of this format, and nothing for any other file."""

    @abstractmethod
    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        """Return a run's rows, or raise a BadFileError with the line."""

    def join(self, sources: Sequence[RunSource], stored: Origin | None) -> RunSource:
        """Return one run made of several files, or raise a NotShardsError. `stored` is the run as it was loaded."""
        raise NotShardsError

    def is_scored_as(self, source: RunSource, other: RunSource) -> bool:
        """For a run of raw replies, say whether another file that claims the run is a scorer's output for them."""
        return False

    def release(self) -> None:  # noqa: B027
        """Let go of whatever was kept between `find` and `read`."""

    def describe(self, source: RunSource, settings: Settings) -> RunSpec:
        """Decide what a run is, from the file's defaults and the user's settings."""
        return make_run_spec(merge_settings(source.defaults, settings))

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        """Return the reason why a file that no reader took is not a run, if this reader knows it."""
        return None

    def locate(self, file: File, recency: Recency = UNDATED, scan: Scan | None = None) -> Origin:
        """Return the origin of a run that lies in one file."""
        return Origin(self.name, self.version, file.path, (file,), scan.sha256 if scan else file.sha256, recency, scan)

    def recall(self, file: File, context: Context) -> list[Origin]:
        """Return the origins of the stored runs that this reader made of the same bytes."""
        stored = context.stored.get(file.sha256, ())
        return [each for each in stored if (each.reader, each.reader_version) == (self.name, self.version)]
