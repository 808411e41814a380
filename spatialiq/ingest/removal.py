"""`remove`: taking a run out of the views, or with `--purge` out of the file."""

from dataclasses import replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.ingest.revision_store import RevisionStore
from spatialiq.ingest.revisions import Revision, load_revisions
from spatialiq.phrases import listed, quote
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import all_revisions, find_run, match_revisions, run_name

_TABLES_BY_RUN = ("runs", "run_files", "run_items", "responses", "samples", "requests", "evaluations", "measures")


def remove(warehouse: Path, name: str, benchmark: str | None = None) -> Revision:
    """Take a run out of the views, and return its last revision. All its revisions stay in the history."""
    with store.reading(warehouse) as connection:
        find_run(connection, name, benchmark)  # A wrong name should not cost a copy of the warehouse.
    with store.writing(warehouse) as connection:
        run = find_run(connection, name, benchmark)
        if not run.is_current:
            raise SpatialIQError(f"Revision {run.revision} of {run_name(run)} is not current: only the history has it.")
        revisions = RevisionStore(connection)
        revisions.retire(run.run_id)
        revisions.save()
    return revisions.revisions[run.run_id]


def list_revisions(warehouse: Path, name: str, benchmark: str | None = None) -> list[Revision]:
    """Return all that a purge would delete."""
    with store.reading(warehouse) as connection:
        return _find_revisions(connection, name, benchmark)


def purge(warehouse: Path, doomed: list[Revision]) -> None:
    """Delete the revisions, and any item that only they have, and write the file afresh so that no trace is left."""
    run_ids = [each.run_id for each in doomed]
    with store.writing(warehouse, afresh=True) as connection:
        stored = [each.run_id for each in load_revisions(connection) if each.spec.identity == doomed[0].spec.identity]
        if stored != run_ids:
            raise SpatialIQError(f"{doomed[0].spec.name} has changed in the meantime. Nothing was deleted; try again.")
        for table in _TABLES_BY_RUN:
            connection.execute(f"delete from raw.{table} where list_contains(?, run_id)", [run_ids])
        connection.execute("delete from raw.items where item_id not in (select item_id from raw.run_items)")
        connection.execute("insert into raw.purged_runs select unnest(?)", [run_ids])


def _find_revisions(connection: Connection, name: str, benchmark: str | None) -> list[Revision]:
    """A run that has been removed can still be purged by its name, so each run counts as current here."""
    history = [run for run in all_revisions(connection) if benchmark in (None, run.benchmark)]
    latest = {run_name(run): replace(run, is_current=True) for run in history}
    matches = match_revisions(list(latest.values()), name)
    if len(matches) > 1:
        raise SpatialIQError(f"{quote(name)} could be {listed([run_name(run) for run in matches], 'or')}. Say which.")
    run = matches[0] if matches else find_run(connection, name, benchmark)
    revisions = load_revisions(connection)
    identity = next(each.spec.identity for each in revisions if each.run_id == run.run_id)
    return [each for each in revisions if each.spec.identity == identity]
