"""What to do about each file, decided from hashes and paths alone."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.naming import Identity
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.request import Request
from spatialiq.ingest.source import Source
from spatialiq.phrases import short_path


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


class Planner:
    def __init__(self, request: Request, folders: list[Path], revisions: list[Revision]) -> None:
        self._request = request
        self._folders = folders
        self._history: dict[Identity, list[Revision]] = defaultdict(list)
        for revision in revisions:
            self._history[revision.spec.identity].append(revision)
        self._current = {each.spec.identity: each for each in revisions if each.is_current}

    def plan(self, claims: list[Claim], refused_claims: list[Claim]) -> Plan:
        """The steps for `claims`. A run that a refused file claims is left as it is."""
        plan = Plan()
        by_run: dict[Identity, list[Claim]] = defaultdict(list)
        for claim in claims:
            by_run[claim.spec.identity].append(claim)
        for rivals in by_run.values():
            for earlier in self._earlier_evaluations(rivals, claims, plan):
                rivals.remove(earlier)
            if claim_of_run := self._choose(rivals, plan) if rivals else None:
                try:
                    plan.steps.append(_after_the_earlier(self._step(claim_of_run, claims), plan))
                except BadFileError as error:
                    plan.refused[claim_of_run.path] = error.about(claim_of_run.path)
        kept = {claim.spec.identity for claim in claims + refused_claims}
        kept |= {step.renamed.spec.identity for step in plan.steps if step.renamed}
        plan.pruned = [
            run
            for identity, run in self._current.items()
            if identity not in kept and (self._prunes(run) or self._gives_way(run, claims))
        ]
        return plan

    def _earlier_evaluations(self, rivals: list[Claim], claims: list[Claim], plan: Plan) -> list[Claim]:
        """Of a harness's timestamped files for one run, those that are not to be current.

        New ones become revisions, in order. One from before the run's current revision is skipped.
        """
        identity = rivals[0].spec.identity
        if not self._history[identity] and (former := self._renamed(max(rivals, key=_stamp), claims)):
            identity = former.spec.identity
        history, current = self._history[identity], self._current.get(identity)
        loaded = current.stamp if current and not self._request.replace and not self._prunes(current) else ""
        passed_over = [each for each in rivals if "" < loaded < _stamp(each) and self._replaced_revision(each)]
        latest = max([loaded, *(_stamp(each) for each in rivals if each not in passed_over)])
        earlier = sorted((each for each in rivals if "" < _stamp(each) < latest or each in passed_over), key=_stamp)
        seen = {each.sha256 for each in rivals if each not in earlier}
        for claim in earlier:
            if number := next((each.number for each in history if each.sha256 == claim.sha256), None):
                plan.skipped[claim.path] = f"it is revision {number} of {claim.spec.name}, which another file replaced"
            elif claim.sha256 in seen:
                plan.skipped[claim.path] = "a later file has the same content"
            elif _stamp(claim) < loaded:
                plan.skipped[claim.path] = f"a later file of {claim.spec.name} is loaded; --replace would load this one"
            else:
                plan.steps.append(_after_the_earlier(Step(claim, "changed" if current else "new", claim.source), plan))
            seen.add(claim.sha256)
        return earlier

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
        if current and not stored and not current.is_gone():
            notes += _of_other_folder(claim, current.path)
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

    def _holds(self, revision: Revision, claim: Claim) -> bool:
        """Whether reading the file again would give this revision's rows."""
        same_rows_kept = None in (revision.duplicates, self._request.duplicates) or (
            revision.duplicates == self._request.duplicates
        )
        return (revision.sha256, revision.reader_version) == (claim.sha256, claim.source.version) and same_rows_kept

    def _may_replace(self, claim: Claim, current: Revision) -> bool:
        is_same_file = current.is_at(claim.path) or current.sha256 == claim.sha256
        is_later = "" < current.stamp < claim.source.stamp
        return is_same_file or is_later or self._request.replace or self._prunes(current)

    def _renamed(self, claim: Claim, claims: list[Claim]) -> Revision | None:
        """The run that --condition or an edit to runs.toml has renamed. Other flags may load one path as many runs."""
        if self._request.flags.keys() - {"condition"}:
            return None
        from_file = [
            run
            for run in self._current.values()
            if self._holds(run, claim)
            and run.spec.benchmark == claim.spec.benchmark
            and run.path.name == claim.path.name
            and (run.is_at(claim.path) or run.is_gone())
        ]
        if not from_file or any(run.spec.identity == claim.spec.identity for run in from_file):
            return None
        is_name_taken_over = any(other.spec.identity == from_file[0].spec.identity for other in claims)
        return None if is_name_taken_over else from_file[0]

    def _twins(self, claim: Claim, claims: list[Claim]) -> list[str]:
        others: list[Claim | Revision] = [*self._current.values(), *(c for c in claims if c.path != claim.path)]
        names = {each.spec.name for each in others if each.sha256 == claim.sha256} - {claim.spec.name}
        return [f"same content as {', '.join(sorted(names)[:3])}; if it is one run, remove one"] if names else []

    def _predecessors(self, claim: Claim, claims: list[Claim]) -> list[str]:
        """A rename and a change at once cannot be told from a file reused for another run."""
        still_there = {each.spec.identity for each in claims}
        names = [
            run.spec.name
            for identity, run in self._current.items()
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

    def _prunes(self, run: Revision) -> bool:
        if not self._request.prune or not run.is_gone():
            return False
        return any(
            run.path.is_relative_to(folder) or run.path.parent.resolve().is_relative_to(folder.resolve())
            for folder in self._folders
        )


def _after_the_earlier(step: Step, plan: Plan) -> Step:
    """A run's last step must make it current even if its earlier evaluations, just planned, come first."""
    earlier = [each.claim.path for each in plan.steps if each.claim.spec.identity == step.claim.spec.identity]
    if not earlier:
        return step
    notes = step.notes + _of_other_folder(step.claim, earlier[-1])
    return replace(step, status="reverted" if step.stored else "changed", source=step.claim.source, notes=notes)


def _of_other_folder(claim: Claim, previous: Path) -> list[str]:
    """A harness keeps one run's evaluations together, so another output folder may hold another experiment."""
    if not _stamp(claim) or claim.path.resolve().parent.parent == previous.resolve().parent.parent:
        return []
    return [f"it follows {short_path(previous)}; if it is another experiment, give it a condition in runs.toml"]


def _stamp(claim: Claim) -> str:
    return claim.source.stamp


def _contested(claim: Claim, other: Path, to_replace: str) -> BadFileError:
    is_there = Path(*takewhile(lambda part: part != "*", other.parts)).exists()
    rival = f"as does {short_path(other)}" if is_there else f"which came from {short_path(other)} (now gone)"
    return BadFileError(
        f"it claims the run {claim.spec.name}, {rival}, and the two files differ. "
        f"Give it another name with --model or runs.toml, or {to_replace} to make it the next revision."
    )
