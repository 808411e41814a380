"""Carrying out a plan inside a write."""

from pathlib import Path

from spatialiq.ingest import ledger
from spatialiq.ingest.plan import Plan, Step
from spatialiq.ingest.readers import spatial_iq
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.request import Outcome
from spatialiq.phrases import quote, short_path
from spatialiq.progress import Track
from spatialiq.warehouse.definitions import sql_files
from spatialiq.warehouse.engine import Connection, fetch

_ISOLATED_RUNS = """
select run_id
from (
    select run_id, count(*) over (partition by item_id) as n_runs
    from raw.run_items inner join core.runs using (run_id)
    where benchmark = 'spatial_iq'
)
group by run_id
having max(n_runs) = 1 and (select count(*) from core.runs where benchmark = 'spatial_iq') > 1
"""


class SetAsideError(Exception):
    """Some files turned out to be bad, or not to be runs. The write is abandoned, for a plan without them."""

    def __init__(self, refused: dict[Path, str], skipped: dict[Path, str]) -> None:
        self.refused = refused
        self.skipped = skipped


def carry_out(connection: Connection, plan: Plan, duplicates: str | None, track: Track) -> list[Outcome]:
    """Apply the steps that write, and return what became of them."""
    refused, skipped = {}, {}
    done: dict[int, tuple[Step, list[str]]] = {}
    sizes = {each.spec.identity: each.n_items for each in ledger.revisions(connection) if each.is_current}
    for run in plan.pruned:
        ledger.retire(connection, run.run_id)
    for step in track("Loading runs", [step for step in plan.steps if step.writes]):
        try:
            run_id, notes = _apply(connection, step, duplicates)
            done[run_id] = step, notes
        except BadFileError as error:
            refused[step.claim.path] = error.about(step.claim.path)
        except NotARunError as reason:
            skipped[step.claim.path] = str(reason)
    incoming = {run_id: step.claim.path for run_id, (step, _) in done.items() if step.status != "unchanged"}
    refused |= _contradictions(connection, incoming, set(refused))
    if refused or skipped:
        raise SetAsideError(refused, skipped)
    ledger.adopt_clusters(connection, list(incoming))
    stored = {revision.run_id: revision for revision in ledger.revisions(connection)}
    isolated = {run_id for (run_id,) in connection.execute(_ISOLATED_RUNS).fetchall()}
    for run_id, (step, notes) in done.items():
        if stored[run_id].n_items < (before := sizes.get(step.claim.spec.identity, 0)):
            notes.append(f"down from {before:,} items to {stored[run_id].n_items:,}; check that the file is complete")
        sizes[step.claim.spec.identity] = stored[run_id].n_items
        if run_id in isolated:
            notes.append("it shares no scene with any other run; check that its views are spelled like theirs")
    return [outcome(step, stored[run_id], notes) for run_id, (step, notes) in done.items()]


def outcome(step: Step, revision: ledger.Revision, notes: list[str]) -> Outcome:
    all_notes = [] if step.status == "unchanged" else [*step.claim.notes, *step.notes, *notes]
    return Outcome(step.claim.path, step.status, step.claim.spec, revision.number, revision.n_items, all_notes)


def _apply(connection: Connection, step: Step, duplicates: str | None) -> tuple[int, list[str]]:
    claim = step.claim
    if step.stored:
        run_id, notes, duplicates = step.stored.run_id, list[str](), step.stored.duplicates
    else:
        notes, had_to_choose = claim.source.stage(connection, claim.spec.modality, duplicates)
        run_id, duplicates = ledger.add_staged(connection, claim.spec), duplicates if had_to_choose else None
    if step.renamed and step.renamed is step.stored:
        ledger.rename(connection, step.renamed.spec, claim.spec)
    elif step.renamed:
        ledger.retire(connection, step.renamed.run_id)
    ledger.make_current(connection, run_id, claim.spec, step.source, flags=claim.flags, duplicates=duplicates)
    return run_id, notes


def _contradictions(connection: Connection, incoming: dict[int, Path], unread: set[Path]) -> dict[Path, str]:
    """Judged after the whole batch, so that a corrected data set can be loaded over the old one.

    A run whose new file is among the `unread` ones is about to change, and is no evidence yet.
    """
    if not incoming:
        return {}
    connection.execute("set variable incoming = ?", [list(incoming)])
    connection.execute("set variable scene_facts = ?", [spatial_iq.SCENE_FACTS])
    return {
        incoming[case["run_id"]]: BadFileError(
            f"{quote(case['stated'])} contradicts {quote(case['other_stated'])} for the same item in "
            f"{case['other_model']}:{case['other_modality']} ({short_path(Path(case['other_path']))}). "
            "Correct one; if the data set itself was corrected, load all its runs again together.",
            line=case["line"],
            column=case["name"],
        ).about(incoming[case["run_id"]])
        for name, sql in sql_files("staging").items()
        if name.endswith("_conflicts")
        for case in fetch(connection, sql).records()
        if Path(case["other_path"]) not in unread
    }
