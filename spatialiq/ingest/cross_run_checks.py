"""Holding incoming runs against the others, by the queries in each benchmark's `cross_run_checks/` folder of SQL.

A query takes the ids of the `$incoming` runs. It gives either the fields of a `_Contradiction`, or `run_id` and `note`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks import builtin_definitions
from spatialiq.files.errors import BadFileError
from spatialiq.ingest.revisions import Revision
from spatialiq.phrases import quote, short_path
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.sql_folders import sql_files


@dataclass(frozen=True)
class _Contradiction:
    run_id: int
    line: int
    column_name: str
    stated: str
    other_stated: str
    other_run_id: int


def check_across_runs(
    connection: Connection, revisions: Mapping[int, Revision], incoming: Collection[int], unread: Collection[Path]
) -> tuple[dict[int, BadFileError], dict[int, list[str]]]:
    """Return the faults of the runs that contradict another, and notes, both by run.

    Runs are judged after the whole batch, so that a corrected data set can be loaded over the old one. A run whose new
    file is among the `unread` ones is about to change, and so is no evidence yet.
    """
    faults: dict[int, BadFileError] = {}
    notes: dict[int, list[str]] = defaultdict(list)
    for benchmark in sorted({revisions[run_id].spec.benchmark for run_id in incoming} & builtin_definitions().keys()):
        for sql in sql_files(f"{benchmark}/cross_run_checks").values():
            found = fetch(connection, sql, {"incoming": list(incoming)})
            if "note" in found.columns:
                for run_id, note in found.rows:
                    notes[run_id].append(note)
                continue
            for case in (_Contradiction(**record) for record in found.records()):
                if (other := revisions[case.other_run_id]).path not in unread:
                    problem = describe_contradiction(case.stated, case.other_stated, other)
                    faults[case.run_id] = BadFileError(problem, line=case.line, column=case.column_name)
    return faults, notes


def describe_contradiction(stated: str, other_stated: str, other: Revision) -> str:
    return (
        f"{quote(stated)} contradicts {quote(other_stated)} for the same item in {other.spec.name} "
        f"({short_path(other.path)}). "
        "Correct one; if the data set itself was corrected, load all its runs again together."
    )
