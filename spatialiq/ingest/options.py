"""What an ingest is asked to do, and what it did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.settings import Settings
from spatialiq.table import Table


@dataclass(frozen=True)
class IngestOptions:
    paths: Sequence[Path]
    flags: Settings = field(default_factory=dict)
    dry_run: bool = False
    replace: bool = False
    prune: bool = False
    keep_going: bool = False
    duplicates: str | None = None


@dataclass(frozen=True)
class Outcome:
    path: Path
    status: str  # A step's, or removed, skipped or refused.
    spec: RunSpec | None = None
    revision: int | None = None
    n_items: int | None = None
    notes: Sequence[str] = ()
    n_warnings: int | None = None  # What `check` finds, for a run that this ingest loaded or changed.


def as_table(outcomes: list[Outcome]) -> Table:
    described = ["model", "modality", "role", "n_choices", "family", "step", "benchmark", "condition"]
    return Table(
        ["path", "status", *described, "revision", "n_items", "notes", "n_warnings"],
        [
            (
                str(each.path),
                each.status,
                *(getattr(each.spec, name, None) for name in described),
                each.revision,
                each.n_items,
                "; ".join(each.notes),
                each.n_warnings,
            )
            for each in outcomes
        ],
    )
