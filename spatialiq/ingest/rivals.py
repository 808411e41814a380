"""Several files that claim one run: which of them speaks for it, and what becomes of the others."""

from dataclasses import replace
from itertools import takewhile
from operator import attrgetter
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.history import History
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.steps import Plan, Step
from spatialiq.phrases import short_path

_by_stamp = attrgetter("stamp")


def earlier_evaluations(
    history: History, rivals: list[Claim], claims: list[Claim], plan: Plan, *, replaces: bool
) -> list[Claim]:
    """Of a harness's timestamped files for one run, those that are not to be current.

    New ones become revisions, in order. One from before the run's current revision is skipped.
    """
    identity = rivals[0].spec.identity
    if not history.revisions[identity] and (former := history.renamed(max(rivals, key=_by_stamp), claims)):
        identity = former.spec.identity
    stored, current = history.revisions[identity], history.current.get(identity)
    loaded = current.stamp if current and not replaces and not history.prunes(current) else ""
    passed_over = [each for each in rivals if "" < loaded < each.stamp and history.replaced_revision(each)]
    latest = max([loaded, *(each.stamp for each in rivals if each not in passed_over)])
    earlier = sorted((each for each in rivals if "" < each.stamp < latest or each in passed_over), key=_by_stamp)
    seen = {each.sha256 for each in rivals if each not in earlier}
    for claim in earlier:
        if number := next((each.number for each in stored if each.sha256 == claim.sha256), None):
            plan.skipped[claim.path] = f"it is revision {number} of {claim.spec.name}, which another file replaced"
        elif claim.sha256 in seen:
            plan.skipped[claim.path] = "a later file has the same content"
        elif claim.stamp < loaded:
            plan.skipped[claim.path] = f"a later file of {claim.spec.name} is loaded; --replace would load this one"
        else:
            plan.steps.append(after_the_earlier(Step(claim, "changed" if current else "new", claim.source), plan))
        seen.add(claim.sha256)
    return earlier


def choose(history: History, rivals: list[Claim], plan: Plan) -> Claim | None:
    """The one file that speaks for a run. Copies of it are skipped, and files that differ from it refused."""
    current = history.current.get(rivals[0].spec.identity)
    if current and any(current.is_at(each.path) for each in rivals):
        for claim in rivals:
            if not current.is_at(claim.path) and (number := history.replaced_revision(claim)):
                plan.skipped[claim.path] = f"it is revision {number} of {claim.spec.name}, which another file replaced"
        rivals = [each for each in rivals if each.path not in plan.skipped]
    known = [each for each in rivals if current and current.is_at(each.path)]
    known += [each for each in rivals if current and each.sha256 == current.sha256]
    chosen = (known or rivals)[0]
    is_contested = not known and any(each.sha256 != chosen.sha256 for each in rivals)
    for claim in rivals:
        if claim.sha256 != chosen.sha256 or is_contested:
            other = next(each for each in [chosen, *rivals] if each.sha256 != claim.sha256)
            plan.refused[claim.path] = contested(claim, other.path, "load it alone with --replace").about(claim.path)
        elif claim is not chosen:
            plan.skipped[claim.path] = f"it is a copy of {short_path(chosen.path)}"
    return None if is_contested else chosen


def after_the_earlier(step: Step, plan: Plan) -> Step:
    """A run's last step must make it current even if its earlier evaluations, just planned, come first."""
    earlier = [each.claim.path for each in plan.steps if each.claim.spec.identity == step.claim.spec.identity]
    if not earlier:
        return step
    notes = step.notes + of_other_folder(step.claim, earlier[-1])
    return replace(step, status="reverted" if step.stored else "changed", source=step.claim.source, notes=notes)


def of_other_folder(claim: Claim, previous: Path) -> list[str]:
    """A harness keeps one run's evaluations together, so another output folder may hold another experiment."""
    if not claim.stamp or claim.path.resolve().parent.parent == previous.resolve().parent.parent:
        return []
    return [f"it follows {short_path(previous)}; if it is another experiment, give it a condition in runs.toml"]


def contested(claim: Claim, other: Path, to_replace: str) -> BadFileError:
    is_there = Path(*takewhile(lambda part: part != "*", other.parts)).exists()
    rival = f"as does {short_path(other)}" if is_there else f"which came from {short_path(other)} (now gone)"
    return BadFileError(
        f"it claims the run {claim.spec.name}, {rival}, and the two files differ. "
        f"Give it another name with --model or runs.toml, or {to_replace} to make it the next revision."
    )
