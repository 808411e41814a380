"""What to do about each file, decided from hashes and paths alone."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.readers import spatial_iq
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.request import Request
from spatialiq.phrases import short_path


@dataclass(frozen=True)
class Step:
    claim: Claim
    status: str  # new, changed, reverted, restored, updated or unchanged
    path: Path  # Where the run's file is from now on.
    stored: Revision | None = None  # The revision that has this content already.
    renamed: Revision | None = None  # The run that this file was until its settings changed.
    notes: list[str] = field(default_factory=list)

    @property
    def writes(self) -> bool:
        if self.stored is None or self.status != "unchanged":
            return True
        return (self.path, self.claim.flags) != (self.stored.path, self.stored.flags)


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    pruned: list[Revision] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)
    refused: dict[Path, str] = field(default_factory=dict)

    @property
    def writes(self) -> bool:
        return bool(self.pruned) or any(step.writes for step in self.steps)


class Planner:
    def __init__(self, request: Request, folders: list[Path], revisions: list[Revision]) -> None:
        self._request = request
        self._folders = folders
        self._history: dict[tuple[str, str], list[Revision]] = defaultdict(list)
        for revision in revisions:
            self._history[revision.spec.identity].append(revision)
        self._current = {each.spec.identity: each for each in revisions if each.is_current}

    def plan(self, claims: list[Claim], refused_claims: list[Claim]) -> Plan:
        """The steps for `claims`. A run that a refused file claims is left as it is."""
        plan = Plan()
        by_run: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for claim in claims:
            by_run[claim.spec.identity].append(claim)
        for rivals in by_run.values():
            if claim_of_run := self._choose(rivals, plan):
                try:
                    plan.steps.append(self._step(claim_of_run, claims))
                except BadFileError as error:
                    plan.refused[claim_of_run.path] = error.about(claim_of_run.path)
        kept = {claim.spec.identity for claim in claims + refused_claims}
        kept |= {step.renamed.spec.identity for step in plan.steps if step.renamed}
        plan.pruned = [run for identity, run in self._current.items() if identity not in kept and self._prunes(run)]
        return plan

    def _choose(self, rivals: list[Claim], plan: Plan) -> Claim | None:
        """The one file that speaks for a run. Copies of it are skipped, and files that differ from it refused."""
        current = self._current.get(rivals[0].spec.identity)
        if current and any(current.is_at(each.path) for each in rivals):
            for claim in rivals:
                if not current.is_at(claim.path) and (number := self._replaced_revision(claim)):
                    plan.skipped[claim.path] = (
                        f"it is revision {number} of {claim.spec.name}, which another file replaced"
                    )
            rivals = [each for each in rivals if each.path not in plan.skipped]
        known = [each for each in rivals if current and current.is_at(each.path)]
        known += [each for each in rivals if current and each.sha256 == current.sha256]
        chosen = (known or rivals)[0]
        is_contested = not known and any(each.sha256 != chosen.sha256 for each in rivals)
        for claim in rivals:
            if claim.sha256 != chosen.sha256 or is_contested:
                other = next(each for each in [chosen, *rivals] if each.sha256 != claim.sha256)
                plan.refused[claim.path] = _contested(claim, other.path, "load it alone with --replace").about(
                    claim.path
                )
            elif claim is not chosen:
                plan.skipped[claim.path] = f"it is a copy of {short_path(chosen.path)}"
        return None if is_contested else chosen

    def _replaced_revision(self, claim: Claim) -> int | None:
        earlier = (each for each in self._history[claim.spec.identity] if not each.is_current)
        return next((each.number for each in earlier if each.is_at(claim.path) and each.sha256 == claim.sha256), None)

    def _step(self, claim: Claim, claims: list[Claim]) -> Step:
        history, current = self._history[claim.spec.identity], self._current.get(claim.spec.identity)
        stored = next((each for each in [current, *history] if each and self._holds(each, claim)), None)
        renamed = self._renamed(claim, claims)
        if current and stored is current and not renamed:
            return self._same_content(claim, current)
        if current and stored is not current and not self._may_replace(claim, current):
            raise _contested(claim, current.path, "use --replace")
        notes = [f"was {renamed.spec.name}"] if renamed else self._twins(claim, claims)
        if not current and not renamed:
            notes += self._predecessors(claim)
        if renamed and not history:
            return Step(claim, "updated", claim.path, renamed, renamed, notes)
        if stored:
            status = "updated" if stored is current else "reverted" if current else "restored"
        else:
            status = "changed" if current else "new"
        return Step(claim, status, claim.path, stored, renamed, notes)

    def _same_content(self, claim: Claim, current: Revision) -> Step:
        is_copy = not current.is_at(claim.path) and current.path.exists()
        if is_copy and not (claim.is_described or self._request.replace):
            # A copy, which may have left the run's runs.toml and folder behind.
            copy = Claim(claim.path, claim.sha256, current.spec, current.flags)
            return Step(copy, "unchanged", current.path, current)
        notes = [
            f"{name.removeprefix('is_')} is now {'unset' if value is None else value}"
            for name, value in vars(claim.spec).items()
            if value != getattr(current.spec, name)
        ]
        path = current.path if is_copy and not notes and not self._request.replace else claim.path
        return Step(claim, "updated" if notes else "unchanged", path, current, None, notes)

    def _holds(self, revision: Revision, claim: Claim) -> bool:
        """Whether reading the file again would give this revision's rows."""
        same_rows_kept = None in (revision.duplicates, self._request.duplicates) or (
            revision.duplicates == self._request.duplicates
        )
        return (revision.sha256, revision.reader_version) == (claim.sha256, spatial_iq.VERSION) and same_rows_kept

    def _may_replace(self, claim: Claim, current: Revision) -> bool:
        is_same_file = current.is_at(claim.path) or current.sha256 == claim.sha256
        return is_same_file or self._request.replace or self._prunes(current)

    def _renamed(self, claim: Claim, claims: list[Claim]) -> Revision | None:
        """The run that an edit to runs.toml has renamed. Flags never rename: they may load one path as many runs."""
        if self._request.flags:
            return None
        from_file = [
            run
            for run in self._current.values()
            if self._holds(run, claim)
            and run.path.name == claim.path.name
            and (run.is_at(claim.path) or not run.path.exists())
        ]
        if not from_file or any(run.spec.identity == claim.spec.identity for run in from_file):
            return None
        is_name_taken_over = any(other.spec.identity == from_file[0].spec.identity for other in claims)
        return None if is_name_taken_over else from_file[0]

    def _twins(self, claim: Claim, claims: list[Claim]) -> list[str]:
        others: list[Claim | Revision] = [*self._current.values(), *claims]
        names = {each.spec.name for each in others if each.sha256 == claim.sha256} - {claim.spec.name}
        return [f"same content as {', '.join(sorted(names)[:3])}; if it is one run, remove one"] if names else []

    def _predecessors(self, claim: Claim) -> list[str]:
        """A rename and a change at once cannot be told from a file reused for another run."""
        names = [
            run.spec.name for run in self._current.values() if run.is_at(claim.path) and run.sha256 != claim.sha256
        ]
        if names and "model" not in self._request.flags:
            return [f"the file used to hold {names[-1]}, which stays loaded; remove that if this run replaces it"]
        return []

    def _prunes(self, run: Revision) -> bool:
        if not self._request.prune or run.path.exists():
            return False
        return any(
            run.path.is_relative_to(folder) or run.path.parent.resolve().is_relative_to(folder.resolve())
            for folder in self._folders
        )


def _contested(claim: Claim, other: Path, to_replace: str) -> BadFileError:
    rival = f"as does {short_path(other)}" if other.exists() else f"which came from {short_path(other)} (now gone)"
    return BadFileError(
        f"it claims the run {claim.spec.name}, {rival}, and the two files differ. "
        f"Give it another name with --model or runs.toml, or {to_replace} to make it the next revision."
    )
