"""A plan: what an ingest will do about each file."""

from dataclasses import dataclass, field

from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.definitions import DefinitionStep
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import DATAFRAME, Revision
from spatialiq.readers.interface import Origin


@dataclass(frozen=True)
class Step:
    candidate: Candidate
    status: str  # This is new, changed, reverted, restored, updated or unchanged.
    origin: Origin  # The run's files are here from now on.
    stored: Revision | None = None  # This revision has the content already.
    former: Revision | None = None  # The file was this run until its settings changed.
    notes: list[str] = field(default_factory=list)

    @property
    def writes(self) -> bool:
        if self.stored is None or self.status != "unchanged":
            return True
        now, before = self.origin, self.stored.origin
        if now.path == DATAFRAME:  # Its temporary file is never the same, and is not stored.
            return now.scan != before.scan
        return (now.files, now.scan, self.candidate.flags) != (before.files, before.scan, self.stored.flags)


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    pruned: list[Revision]
    definitions: list[DefinitionStep]
    rejections: Rejections
    has_runs: bool  # Some file holds a run, even if it is passed over.

    @property
    def writes(self) -> bool:
        return bool(self.changed_benchmarks)

    @property
    def changed_benchmarks(self) -> set[str]:
        return {
            *(step.candidate.spec.benchmark for step in self.steps if step.writes),
            *(run.spec.benchmark for run in self.pruned),
            *(step.definition.name for step in self.definitions if step.to_store),
        }


@dataclass(frozen=True)
class LoadedRun:
    step: Step
    revision: Revision
    notes: list[str]


@dataclass(frozen=True)
class Loaded:
    runs: list[LoadedRun] = field(default_factory=list)
    definition_notes: dict[str, list[str]] = field(default_factory=dict)  # These are keyed by benchmark.
    rejections: Rejections = field(default_factory=Rejections)
