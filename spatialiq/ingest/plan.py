"""What to do about each file, decided from hashes and paths alone."""

from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.history import History
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.naming import Identity
from spatialiq.ingest.options import IngestOptions
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.rivals import after_the_earlier, choose, contested, earlier_evaluations, of_other_folder
from spatialiq.ingest.steps import Plan, Step


class Planner:
    def __init__(self, request: IngestOptions, folders: list[Path], revisions: list[Revision]) -> None:
        self._request, self._history = request, History(request, folders, revisions)

    def plan(self, claims: list[Claim], refused_claims: list[Claim]) -> Plan:
        """The steps for `claims`. A run that a refused file claims is left as it is."""
        plan = Plan()
        by_run: dict[Identity, list[Claim]] = defaultdict(list)
        for claim in claims:
            by_run[claim.spec.identity].append(claim)
        for rivals in by_run.values():
            for earlier in earlier_evaluations(self._history, rivals, claims, plan, replaces=self._request.replace):
                rivals.remove(earlier)
            if claim_of_run := choose(self._history, rivals, plan) if rivals else None:
                try:
                    plan.steps.append(after_the_earlier(self._step(claim_of_run, claims), plan))
                except BadFileError as error:
                    plan.refused[claim_of_run.path] = error.about(claim_of_run.path)
        kept = {claim.spec.identity for claim in claims + refused_claims}
        kept |= {step.renamed.spec.identity for step in plan.steps if step.renamed}
        plan.pruned = [
            run
            for identity, run in self._history.current.items()
            if identity not in kept and (self._history.prunes(run) or self._gives_way(run, claims))
        ]
        return plan

    def _step(self, claim: Claim, claims: list[Claim]) -> Step:
        history, current = self._history.revisions[claim.spec.identity], self._history.current.get(claim.spec.identity)
        stored = next((each for each in [current, *history] if each and self._history.holds(each, claim)), None)
        renamed = self._history.renamed(claim, claims)
        if current and stored is current and not renamed:
            return self._same_content(claim, current)
        if current and stored is not current and not self._may_replace(claim, current):
            raise contested(claim, current.path, "use --replace")
        notes = [f"was {renamed.spec.name}"] if renamed else self._twins(claim, claims)
        if current and not stored and not current.is_gone():
            notes += of_other_folder(claim, current.path)
        if not current and not renamed:
            notes += self._predecessors(claim, claims)
        if renamed and not history:
            return Step(claim, "updated", claim.source, renamed, renamed, notes)
        if stored:
            status = "updated" if stored is current else "reverted" if current else "restored"
        else:
            status = "changed" if current else "new"
        return Step(claim, status, claim.source, stored, renamed, notes)

    def _same_content(self, claim: Claim, current: Revision) -> Step:
        is_copy = not current.is_at(claim.path) and not current.is_gone()
        as_stored = replace(claim.source, path=current.path, files=current.files, stamp=current.stamp)
        if is_copy and not (claim.is_described or self._request.replace):
            # A copy, which may have left the run's runs.toml and folder behind.
            copy = Claim(claim.source, current.spec, current.flags)
            return Step(copy, "unchanged", as_stored, current)
        notes = [
            f"{name.removeprefix('is_')} is now {'unset' if value is None else value}"
            for name, value in asdict(claim.spec).items()
            if value != getattr(current.spec, name)
        ]
        source = as_stored if is_copy and not notes and not self._request.replace else claim.source
        return Step(claim, "updated" if notes else "unchanged", source, current, None, notes)

    def _may_replace(self, claim: Claim, current: Revision) -> bool:
        is_same_file = current.is_at(claim.path) or current.sha256 == claim.sha256
        is_later = "" < current.stamp < claim.stamp
        return is_same_file or is_later or self._request.replace or self._history.prunes(current)

    def _twins(self, claim: Claim, claims: list[Claim]) -> list[str]:
        others: list[Claim | Revision] = [*self._history.current.values(), *(c for c in claims if c.path != claim.path)]
        names = {each.spec.name for each in others if each.sha256 == claim.sha256} - {claim.spec.name}
        return [f"same content as {', '.join(sorted(names)[:3])}; if it is one run, remove one"] if names else []

    def _predecessors(self, claim: Claim, claims: list[Claim]) -> list[str]:
        """A rename and a change at once cannot be told from a file reused for another run."""
        still_there = {each.spec.identity for each in claims}
        names = [
            run.spec.name
            for identity, run in self._history.current.items()
            if run.is_at(claim.path) and run.sha256 != claim.sha256 and identity not in still_there
        ]
        if names and "model" not in self._request.flags:
            return [f"the file used to hold {names[-1]}, which stays loaded; remove that if this run replaces it"]
        return []

    def _gives_way(self, run: Revision, claims: list[Claim]) -> bool:
        """Whether a file that still exists has stopped standing for a run that nothing claims."""
        if any(run.path.resolve() in claim.source.supersedes for claim in claims if claim.source.supersedes):
            return True
        # Only a run that was one part of its file. A whole file may have been reused on purpose.
        was_a_part = len(run.files) == 1 and run.sha256 != run.files[0].sha256 and "model" not in run.flags
        is_read_again = (run.is_at(claim.path) and run.spec.benchmark == claim.spec.benchmark for claim in claims)
        return self._request.prune and was_a_part and run.path == run.files[0].path and any(is_read_again)
