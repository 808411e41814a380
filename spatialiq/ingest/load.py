"""Carrying out a plan inside a write."""

from pathlib import Path

from spatialiq.ingest import screening
from spatialiq.ingest.ledger import Ledger, Revision
from spatialiq.ingest.options import Outcome
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.staging import Stager, staging
from spatialiq.ingest.steps import Plan, Step
from spatialiq.progress import Track
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.sql_folders import sql_files


class SetAsideError(Exception):
    """Some files turned out to be bad, or not to be runs. The write is abandoned, for a plan without them."""

    def __init__(self, refused: dict[Path, str], skipped: dict[Path, str]) -> None:
        self.refused = refused
        self.skipped = skipped


def carry_out(connection: Connection, plan: Plan, duplicates: str | None, track: Track) -> list[Outcome]:
    """Apply the steps that write, and return what became of them."""
    refused, skipped = {}, {}
    done: dict[int, tuple[Step, list[str]]] = {}
    ledger = Ledger(connection)
    sizes = {each.spec.identity: each.n_items for each in ledger.revisions.values() if each.is_current}
    for run in plan.pruned:
        ledger.retire(run.run_id)
    with staging(connection) as stager:
        for step in track("Loading runs", [step for step in plan.steps if step.writes]):
            try:
                run_id, notes = _apply(step, ledger, stager, duplicates)
                done[run_id] = step, notes
            except BadFileError as error:
                refused[step.claim.path] = error.about(step.claim.path)
            except NotARunError as reason:
                skipped[step.claim.path] = str(reason)
    ledger.save()
    incoming = {run_id: step.claim.path for run_id, (step, _) in done.items() if step.status != "unchanged"}
    contradicted, remarks = screening.screen(connection, incoming, unread=set(refused))
    if refused or contradicted or skipped:
        raise SetAsideError(refused | contradicted, skipped)
    connection.execute(sql_files("staging")["adopt_clusters"], {"incoming": list(incoming)})
    for run_id, (step, notes) in done.items():
        n_items, identity = ledger.revisions[run_id].n_items, step.claim.spec.identity
        if n_items < sizes.get(identity, 0):
            notes.append(f"down from {sizes[identity]:,} items to {n_items:,}; check that the file is complete")
        sizes[identity] = n_items
        notes += remarks.get(run_id, [])
    return [outcome(step, ledger.revisions[run_id], notes) for run_id, (step, notes) in done.items()]


def outcome(step: Step, revision: Revision, notes: list[str]) -> Outcome:
    all_notes = [] if step.status == "unchanged" else [*step.claim.notes, *step.notes, *notes]
    return Outcome(step.claim.path, step.status, step.claim.spec, revision.number, revision.n_items, all_notes)


def _apply(step: Step, ledger: Ledger, stager: Stager, duplicates: str | None) -> tuple[int, list[str]]:
    claim = step.claim
    if step.stored:
        run_id, notes = step.stored.run_id, list[str]()
    else:
        results = claim.source.read(claim.spec.modality, duplicates)
        n_items, notes = len(results.items.names), results.notes
        run_id = ledger.add(claim.spec, step.source, n_items, duplicates if results.had_to_choose else None)
        stager.add(run_id, claim.spec.benchmark, results)
    if step.renamed and step.renamed is step.stored:
        ledger.rename(step.renamed.spec, claim.spec)
    elif step.renamed:
        ledger.retire(step.renamed.run_id)
    ledger.make_current(run_id, claim.spec, step.source, claim.flags)
    return run_id, notes
