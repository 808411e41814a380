"""Deciding what to do about each file, from hashes and paths alone."""

from collections import defaultdict
from dataclasses import asdict, replace
from itertools import pairwise

from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.conflicts import choose_file, conflict_error, note_other_folder, order_evaluations
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.history import RevisionIndex
from spatialiq.ingest.options import IngestOptions
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import Revision
from spatialiq.ingest.steps import Plan, Step
from spatialiq.readers.interface import UNDATED
from spatialiq.readers.runs import Identity


def make_plan(
    options: IngestOptions,
    inputs: Inputs,
    revisions: list[Revision],
    definitions: Definitions,
    candidates: list[Candidate],
    rejections: Rejections,
) -> Plan:
    """Plan the candidates that are not rejected. The run of a refused file is left as it is.

    So is every run of a benchmark whose definition is refused.
    """
    index = RevisionIndex(options, inputs.folders, revisions)
    benchmarks = {each.spec.benchmark for each in candidates} | {run.spec.benchmark for run in index.current.values()}
    frozen = {name: each.path for name in benchmarks if (each := definitions.get(name)) and each.path in rejections}
    blocked = {each.path: frozen[each.spec.benchmark] for each in candidates if each.spec.benchmark in frozen}
    rejections |= Rejections(blocked=blocked)
    planner = _Planner(options, index, [each for each in candidates if each.path not in rejections])
    steps, rejected = planner.plan_runs()

    kept = {each.spec.identity for each in candidates if each.path not in rejections.skipped}
    kept |= {step.former.spec.identity for step in steps if step.former}
    pruned = [
        run
        for identity, run in index.current.items()
        if identity not in kept and run.spec.benchmark not in frozen and planner.is_to_be_removed(run)
    ]
    in_use = {each.spec.benchmark for each in candidates} | {run.spec.benchmark for run in pruned}
    definition_steps = [
        each for each in definitions.plan(inputs.files, in_use) if each.definition.path not in rejections
    ]
    return Plan(steps, pruned, definition_steps, rejections | rejected, bool(steps or rejected))


class _Planner:
    def __init__(self, options: IngestOptions, index: RevisionIndex, candidates: list[Candidate]) -> None:
        self._options = options
        self._index = index
        self._candidates = candidates
        self._claimed = {each.spec.identity for each in candidates}
        self._by_content: dict[str, list[Candidate | Revision]] = defaultdict(list)
        known: list[Candidate | Revision] = [*index.current.values(), *candidates]
        for each in known:
            self._by_content[each.origin.sha256].append(each)

    def plan_runs(self) -> tuple[list[Step], Rejections]:
        by_run: dict[Identity, list[Candidate]] = defaultdict(list)
        for candidate in self._candidates:
            by_run[candidate.spec.identity].append(candidate)
        steps, rejections = [], Rejections()
        for files in by_run.values():
            run_steps, rejected = self._plan_run(files)
            steps += run_steps
            rejections |= rejected
        return steps, rejections

    def is_to_be_removed(self, run: Revision) -> bool:
        """Judge a run that no candidate claims."""
        return self._index.is_to_be_pruned(run) or self._is_superseded(run)

    def _plan_run(self, files: list[Candidate]) -> tuple[list[Step], Rejections]:
        evaluations = order_evaluations(self._index, files, self._candidates, may_replace=self._options.replace)
        current = self._index.current.get(files[0].spec.identity)
        steps = [Step(each, "changed" if current else "new", each.origin) for each in evaluations.earlier]
        chosen, rejections = choose_file(self._index, evaluations.latest)
        if chosen and current and not self._may_take_over(chosen, current):
            rejections |= Rejections.from_error(chosen.path, conflict_error(chosen, current.path, "use --replace"))
        elif chosen:
            steps.append(self._plan_step(chosen, current))
        steps[1:] = [_as_later_revision(step, previous) for previous, step in pairwise(steps)]
        return steps, rejections | Rejections(skipped=evaluations.skipped)

    def _may_take_over(self, candidate: Candidate, current: Revision) -> bool:
        is_same_file = current.origin.sha256 == candidate.origin.sha256 or any(
            current.is_at(each.path) for each in candidate.origin.shards or [candidate.origin]
        )
        is_later = UNDATED < current.origin.recency < candidate.origin.recency
        return is_same_file or is_later or self._options.replace or self._index.is_to_be_pruned(current)

    def _plan_step(self, candidate: Candidate, current: Revision | None) -> Step:
        history = self._index.revisions[candidate.spec.identity]
        stored = next(
            (each for each in [current, *history] if each and self._index.has_same_rows(each, candidate)), None
        )
        former = self._index.find_former_run(candidate, self._candidates)
        if current and stored is current and not former:
            return self._plan_same_content(candidate, current)
        notes = [f"was {former.spec.name}"] if former else self._note_twins(candidate)
        if current and not stored and not current.is_gone():
            notes += note_other_folder(candidate, current.path)
        if not current and not former:
            notes += self._note_predecessor(candidate)
        if former and not history:
            return Step(candidate, "updated", candidate.origin, former, former, notes)
        return Step(candidate, _name_status(current, stored), candidate.origin, stored, former, notes)

    def _plan_same_content(self, candidate: Candidate, current: Revision) -> Step:
        is_copy = not (current.is_at(candidate.path) or current.is_gone() or self._options.replace)
        if is_copy and not candidate.is_described:
            # A copy may have left the run's runs.toml and folder behind, so what it suggests does not count.
            return Step(
                replace(candidate, spec=current.spec, flags=current.flags), "unchanged", current.origin, current
            )
        notes = [
            f"{name.removeprefix('is_')} is now {'unset' if value is None else value}"
            for name, value in asdict(candidate.spec).items()
            if value != getattr(current.spec, name)
        ]
        origin = current.origin if is_copy and not notes else candidate.origin
        return Step(candidate, "updated" if notes else "unchanged", origin, current, None, notes)

    def _note_twins(self, candidate: Candidate) -> list[str]:
        alike = self._by_content[candidate.origin.sha256]
        names = {each.spec.name for each in alike if isinstance(each, Revision) or each.path != candidate.path}
        names.discard(candidate.spec.name)
        return [f"same content as {', '.join(sorted(names)[:3])}; if it is one run, remove one"] if names else []

    def _note_predecessor(self, candidate: Candidate) -> list[str]:
        """A rename and a change at once cannot be told from a file that is reused for another run."""

        def is_still_held(run: Revision) -> bool:
            alike = self._by_content[run.origin.sha256]
            return any(isinstance(each, Candidate) and each.path == candidate.path for each in alike)

        names = [
            run.spec.name
            for identity, run in self._index.current.items()
            if identity not in self._claimed and run.is_at(candidate.path) and not is_still_held(run)
        ]
        if names and "model" not in self._options.flags:
            return [f"the file used to hold {names[-1]}, which stays loaded; remove that if this run replaces it"]
        return []

    def _is_superseded(self, run: Revision) -> bool:
        """Return whether another file replaces this run's, or --prune finds its rows gone from a multi-run table."""
        if any(run.path.resolve() in each.source.supersedes for each in self._candidates if each.source.supersedes):
            return True
        # This is only for a run that was one part of its file. A whole file may have been reused on purpose.
        file = run.origin.files[0]
        was_a_part = run.path == file.path and run.origin.sha256 != file.sha256 and "model" not in run.flags
        is_read_again = (
            run.is_at(each.path) and run.spec.benchmark == each.spec.benchmark for each in self._candidates
        )
        return self._options.prune and was_a_part and any(is_read_again)


def _name_status(current: Revision | None, stored: Revision | None) -> str:
    if not stored:
        return "changed" if current else "new"
    if stored is current:
        return "updated"
    return "reverted" if current else "restored"


def _as_later_revision(step: Step, previous: Step) -> Step:
    """Return a step that makes its file current again after an earlier evaluation of the run has been loaded."""
    notes = step.notes + note_other_folder(step.candidate, previous.candidate.path)
    return replace(step, status="reverted" if step.stored else "changed", origin=step.candidate.origin, notes=notes)
