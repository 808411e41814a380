"""What an ingest is asked to do, and what it did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.readers.runs import RunSpec, Settings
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
    is_dataframe: bool = False  # The one path is a temporary copy of a DataFrame.


@dataclass(frozen=True)
class Outcome:
    """What became of a run, of a definition, or of a file that is neither."""

    path: Path
    status: str  # docs/ingest.md lists these.
    spec: RunSpec | None = None
    revision: int | None = None
    n_items: int | None = None
    notes: Sequence[str] = ()
    # For a run that this ingest loaded or changed, this has the check behind each of its warnings.
    warnings: Sequence[str] | None = None
    item_noun: str = "item"
    defines: str | None = None  # For a benchmark.toml, this is the name of its benchmark.

    @property
    def n_warnings(self) -> int | None:
        return None if self.warnings is None else len(self.warnings)


def as_table(outcomes: list[Outcome]) -> Table:
    described = ["model", "modality", "role", "n_choices", "family", "step", "benchmark", "condition"]
    training = ["seed", "recipe", "step_unit"]
    records = [
        {name: getattr(each.spec, name, None) for name in (*described, *training)}
        | {
            "path": str(each.path),
            "status": each.status,
            "benchmark": each.spec.benchmark if each.spec else each.defines,
            "revision": each.revision,
            "n_items": each.n_items,
            "notes": "; ".join(each.notes),
            "n_warnings": each.n_warnings,
        }
        for each in outcomes
    ]
    return Table.from_records(
        records, ["path", "status", *described, "revision", "n_items", "notes", "n_warnings", *training]
    )
