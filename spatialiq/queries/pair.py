"""Two runs or arms that are to be compared: what they share, and what a comparison must leave out."""

from collections.abc import Sequence
from functools import cached_property

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed
from spatialiq.queries import caveats
from spatialiq.queries.causes import find_cause
from spatialiq.queries.measures import ACCURACY, note_measure
from spatialiq.queries.pair_facts import PairFacts
from spatialiq.queries.pairing import DifferingTruths
from spatialiq.queries.recipes import list_members, require_usable
from spatialiq.queries.result import Note
from spatialiq.queries.runs import names_in_sentences, run_ids, short_names
from spatialiq.queries.score_notes import note_scores
from spatialiq.queries.scores import RankedScore
from spatialiq.queries.seed_notes import note_arms, note_single_seeds
from spatialiq.warehouse.runs import Run

# This follows a composite's name in a row that is of only the tasks that both runs have.
SHARED_TASKS = " (shared tasks)"


class RunPair:
    def __init__(self, facts: PairFacts, a: Run, b: Run) -> None:
        """Refuses two runs that have nothing in common."""
        self._facts, self.a, self.b, self.runs, self.ids = facts, a, b, [a, b], (a.run_id, b.run_id)
        self.connection, self.benchmark, self.measure = facts.connection, facts.benchmark, facts.measure
        require_usable(self.runs)
        self.names = (short_names if a.model == b.model else names_in_sentences)(self.runs)
        self.name_a, self.name_b = self.names.values()
        self.overlap = facts.find_overlap(a, b)
        self.shared_tasks = self.benchmark.in_order(task for task, row in self.overlap.items() if task and row.n_shared)
        both, item = f"{self.name_a} and {self.name_b}", self.benchmark.item_noun
        if not self.overlap[None].n_shared:
            reasons = [note.text for note in caveats.note_unlike_scoring(self.benchmark, self.runs)]
            raise SpatialIQError(" ".join([f"{both} share no {item}, so they cannot be compared.", *reasons]))
        if not self.shared_tasks:
            repeats = f" {self.measure.k} times" if self.measure.k > 1 else ""
            raise SpatialIQError(f"{both} have no task on which both are scored{repeats} for the same {item}.")
        self._scores = facts.find_scores(a, b)

    @property
    def title(self) -> str:
        measure = "" if self.measure == ACCURACY else f", by {self.measure.label}"
        return f"A = {self.name_a}, B = {self.name_b}{measure}"

    @property
    def sides(self) -> dict[str, list[int]]:
        """The parameters by which a query knows the stored runs of A, of B, and of both."""
        return {"a": run_ids(self.a.members), "b": run_ids(self.b.members), "runs": run_ids(list_members(self.runs))}

    @property
    def headline(self) -> str:
        return self.benchmark.headline if self.benchmark.headline in self.shared_tasks else self.shared_tasks[0]

    @cached_property
    def usual_tasks(self) -> list[str]:
        """The headline and the plain tasks. Other composites repeat those, and would only harshen the correction."""
        tasks = [task for task in self.shared_tasks if task == self.headline or not self._is_composite(task)]
        if sole_task := self.find_sole_task(self.headline):
            tasks.remove(self.headline if self.is_uneven(self.headline) else sole_task)
        return tasks

    def scores_on(self, task: str) -> tuple[RankedScore, RankedScore]:
        return self._scores[self.a.run_id, task], self._scores[self.b.run_id, task]

    def is_uneven(self, task: str) -> bool:
        """Say whether a composite is of other tasks in one run than in the other, and so cannot be compared whole."""
        a, b = self.scores_on(task)
        return a.scored_tasks != b.scored_tasks

    def name_row(self, task: str) -> str:
        return f"{self.benchmark.name_of(task)}{SHARED_TASKS if self.is_uneven(task) else ''}"

    def reduce_to_task(self, task: str) -> str:
        """Return the task that a composite is just another name for. Anything else is returned as it is."""
        is_rescaled = any(
            term.is_stratified or term.is_chance_adjusted for term in self.benchmark.terms if term.composite == task
        )
        return task if is_rescaled else self.find_sole_task(task) or task

    def find_shared_tasks(self, given: Sequence[str]) -> list[str]:
        tasks = self.benchmark.in_order(map(self.benchmark.find_task, given))
        if unshared := [task for task in tasks if task not in self.shared_tasks]:
            raise SpatialIQError(
                f"{self.name_a} and {self.name_b} have no scores in common on {listed(unshared, 'or')}. "
                f"They share {listed(self.shared_tasks)}."
            )
        return tasks

    def keep_same_questions(self, tasks: list[str]) -> tuple[list[str], list[Note]]:
        """Refuse runs whose ids stand for other questions. If only a few truths differ, return a note on them.

        Those few may fill a task, which is then left out of the tasks returned.
        """
        if not (truths := self._find_differing_truths(tasks)):
            return tasks, []
        names = short_names(list_members(self.runs)) | self.names
        by_task = {task: self._find_differing_truths([task]) for task in tasks}
        unlike = {task: own for task, own in by_task.items() if own and own.are_other_questions}
        main_task = self.headline if self.headline in tasks else tasks[0]
        if fatal := truths if truths.are_other_questions else unlike.get(main_task):
            raise SpatialIQError(
                f"These are not the same questions, so {self.name_a} and {self.name_b} cannot be paired: "
                f"{fatal.describe(self.benchmark, names)}. {find_cause('different_questions').remedy}"
            )
        evidence = truths.describe(self.benchmark, names)
        notes = [Note("incomparable", f"Warning: {evidence}. Each run is scored by its own truths.")]
        if unlike:
            left_out = listed([self.benchmark.name_of(task) for task in unlike])
            notes.append(Note("untested", f"Left out, since these are not the same questions: {left_out}."))
        return [task for task in tasks if task not in unlike], notes

    def surround_notes(self, notes: list[Note], tasks: list[str]) -> list[Note]:
        """Return the notes together with those that hold for any comparison of the two runs on these tasks."""
        scores = [score for task in tasks for score in self.scores_on(task)]
        flags = self._facts.find_flags(tasks)
        return [
            *caveats.note_unlike_scoring(self.benchmark, self.runs, is_paired=True),
            *note_measure(self.connection, self.benchmark, self.runs, self.measure),
            *note_scores(self.benchmark, self.runs, scores, self.names, flags),
            *note_arms(self.runs, [score for score in scores if score.task == tasks[0]], self.names),
            *note_single_seeds(self.runs, f"To compare over all seeds, name {self.a.recipe} and {self.b.recipe}."),
            *notes,
            *caveats.note_simulation(self.runs),
        ]

    def note_left_out(self, tasks: list[str], *, is_of_all_tasks: bool = False) -> list[Note]:
        benchmark, files = self.benchmark, self.overlap[None]
        parts = [
            f"{benchmark.count_items(n)} that only {name} has"
            for name, n in ((self.name_a, files.n_only_a), (self.name_b, files.n_only_b))
            if n
        ]
        unshared = benchmark.in_order(
            task for task in self.overlap if task and task not in self.shared_tasks and not self._is_composite(task)
        )
        if unshared and (is_of_all_tasks or any(map(self._is_composite, tasks))):
            parts.append(f"{listed([benchmark.name_of(task) for task in unshared])}, not scored in both")
            if any(term.is_stratified for term in benchmark.terms if term.composite in tasks):
                parts.append("a stratified composite counts those as 0 in both runs")
        return [Note("left_out", f"Left out: {'; '.join(parts)}.")] if parts else []

    def _find_differing_truths(self, tasks: list[str]) -> DifferingTruths | None:
        """Of an arm's seeds, the two that differ most speak for it."""
        found = self._facts.find_differing_truths(self.a, self.b, tasks)
        return max(found, key=lambda each: each.n_differing / each.n_shared, default=None)

    def find_sole_task(self, composite: str) -> str | None:
        """A mean of one task's items is the same difference as that task, and one difference gets one test."""
        a, b = self.scores_on(composite)
        parts = [part for part in a.scored_tasks if part in b.scored_tasks and part in self.shared_tasks]
        is_sole = len(parts) == 1 and self.overlap[parts[0]].n_shared == self.overlap[composite].n_shared
        return parts[0] if is_sole and parts[0] != composite else None

    def _is_composite(self, task: str) -> bool:
        return self.benchmark.tasks[task].is_composite
