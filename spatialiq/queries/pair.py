"""Two runs that are to be compared: what they share, and what a comparison must leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed
from spatialiq.queries import caveats
from spatialiq.queries.result import Note, run_query
from spatialiq.queries.runs import load_common_benchmark, names_in_sentences, short_names
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Overlap:
    task: str | None  # None stands for the items in the files, whatever their scores.
    n_shared: int
    n_only_a: int
    n_only_b: int
    n_blank: int


class RunPair:
    def __init__(self, connection: Connection, a: Run, b: Run) -> None:
        """Refuses two runs that have nothing in common."""
        self.connection, self.a, self.b, self.runs = connection, a, b, [a, b]
        self.benchmark = load_common_benchmark(connection, self.runs)
        self.name_a, self.name_b = (short_names if a.model == b.model else names_in_sentences)(self.runs).values()
        self.overlap = {row.task: row for row in run_query(Overlap, connection, "overlap", a=a.run_id, b=b.run_id)}
        self.shared_tasks = self.benchmark.in_order(task for task, row in self.overlap.items() if task and row.n_shared)
        both, item = f"{self.name_a} and {self.name_b}", self.benchmark.item_noun
        if not self.overlap[None].n_shared:
            reasons = [note.text for note in caveats.note_unlike_scoring(self.benchmark, self.runs)]
            raise SpatialIQError(" ".join([f"{both} share no {item}, so they cannot be compared.", *reasons]))
        if not self.shared_tasks:
            raise SpatialIQError(f"{both} have no task on which both are scored for the same {item}.")

    @property
    def title(self) -> str:
        return f"A = {self.name_a}, B = {self.name_b}"

    @property
    def headline(self) -> str:
        return self.benchmark.headline if self.benchmark.headline in self.shared_tasks else self.shared_tasks[0]

    @property
    def usual_tasks(self) -> list[str]:
        """The headline and the plain tasks. Other composites repeat those, and would only harshen the correction."""
        tasks = [task for task in self.shared_tasks if task == self.headline or not self._is_composite(task)]
        is_all_or_nothing = any(term.grouped_by for term in self.benchmark.terms if term.composite == self.headline)
        # A mean of one task is that task, and one difference gets one test.
        is_one_score = len(tasks) == 2 and self._is_composite(self.headline) and not is_all_or_nothing
        is_same_units = len({self.overlap[task].n_shared for task in tasks}) == 1
        return [self.headline] if is_one_score and is_same_units else tasks

    def find_shared_tasks(self, given: Sequence[str]) -> list[str]:
        tasks = self.benchmark.in_order(map(self.benchmark.find_task, given))
        if unshared := [task for task in tasks if task not in self.shared_tasks]:
            raise SpatialIQError(
                f"{self.name_a} and {self.name_b} have no scores in common on {listed(unshared, 'or')}. "
                f"They share {listed(self.shared_tasks)}."
            )
        return tasks

    def surround_notes(self, notes: list[Note], tasks: list[str]) -> list[Note]:
        """Return the notes together with those that hold for any comparison of the two runs on these tasks."""
        return [
            *caveats.note_unlike_scoring(self.benchmark, self.runs, is_paired=True),
            *notes,
            *caveats.note_warnings(self.runs, caveats.find_warnings(self.connection, self.runs, tasks)),
            *caveats.note_simulation(self.runs),
        ]

    def note_left_out(self, tasks: list[str], *, is_of_all_tasks: bool = False) -> list[Note]:
        benchmark, files = self.benchmark, self.overlap[None]
        parts = [
            f"{benchmark.count_items(n)} that only {name} has"
            for name, n in ((self.name_a, files.n_only_a), (self.name_b, files.n_only_b))
            if n
        ]
        if blank := [task for task in tasks if self.overlap[task].n_blank and not self._is_composite(task)]:
            most = max(self.overlap[task].n_blank for task in blank)
            bound = "up to " if len(blank) > 1 and most > 1 else ""
            where = listed([benchmark.name_of(task) for task in blank], most=3)
            parts.append(f"{bound}{benchmark.count_items(most)} with a blank score on {where}")
        unshared = benchmark.in_order(
            task for task in self.overlap if task and task not in self.shared_tasks and not self._is_composite(task)
        )
        if unshared and (is_of_all_tasks or any(map(self._is_composite, tasks))):
            parts.append(f"{listed([benchmark.name_of(task) for task in unshared])}, not scored in both")
            if any(term.is_stratified for term in benchmark.terms if term.composite in tasks):
                parts.append("a stratified composite counts those as 0 in both runs")
        return [Note("left_out", f"Left out: {'; '.join(parts)}.")] if parts else []

    def _is_composite(self, task: str) -> bool:
        return self.benchmark.tasks[task].is_composite
