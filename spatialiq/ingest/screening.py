"""Holding incoming runs against the others, by the queries in `sql/screening/`."""

from pathlib import Path

from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import quote, short_path
from spatialiq.table import Record
from spatialiq.warehouse import parallel
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.sql_folders import sql_files


def screen(
    connection: Connection, incoming: dict[int, Path], unread: set[Path]
) -> tuple[dict[Path, str], dict[int, list[str]]]:
    """The files that contradict another run, and notes by run.

    Judged after the whole batch, so that a corrected data set can be loaded over the old one. A run whose new
    file is among the `unread` ones is about to change, and is no evidence yet.
    """
    queries = sql_files("screening") if incoming else {}
    found: dict[str, list[Record]] = {}

    def ask(sibling: Connection, name: str) -> None:
        found[name] = fetch(sibling, queries[name], {"incoming": list(incoming)}).records()

    parallel.run(connection, dict.fromkeys(queries, ()), ask)
    refused: dict[Path, str] = {}
    notes: dict[int, list[str]] = {}
    for case in (case for name in queries for case in found[name]):
        if "note" in case:
            notes.setdefault(case["run_id"], []).append(case["note"])
        elif Path(case["other_path"]) not in unread:
            refused[incoming[case["run_id"]]] = _contradiction(case).about(incoming[case["run_id"]])
    return refused, notes


def _contradiction(case: Record) -> BadFileError:
    return BadFileError(
        f"{quote(case['stated'])} contradicts {quote(case['other_stated'])} for the same item in "
        f"{case['other_model']}:{case['other_modality']} ({short_path(Path(case['other_path']))}). "
        "Correct one; if the data set itself was corrected, load all its runs again together.",
        line=case["line"],
        column=case["name"],
    )
