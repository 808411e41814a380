"""A plan: what an ingest will do about each file."""

from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.source import Source


@dataclass(frozen=True)
class Step:
    claim: Claim
    status: str  # new, changed, reverted, restored, updated or unchanged
    source: Source  # Where the run's files are from now on.
    stored: Revision | None = None  # The revision that has this content already.
    renamed: Revision | None = None  # The run that this file was until its settings changed.
    notes: list[str] = field(default_factory=list)

    @property
    def writes(self) -> bool:
        if self.stored is None or self.status != "unchanged":
            return True
        return (self.source.files, self.claim.flags) != (self.stored.files, self.stored.flags)


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    pruned: list[Revision] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)
    refused: dict[Path, str] = field(default_factory=dict)

    @property
    def writes(self) -> bool:
        return bool(self.pruned) or any(step.writes for step in self.steps)
