"""What a comparison must know of two runs besides their tests. It is fetched for any number of pairs at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.differences import Pair
from spatialiq.queries.measures import ACCURACY, Measure
from spatialiq.queries.pairing import DifferingTruths, find_differing_truths
from spatialiq.queries.recipes import describe_members, list_members
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import load_common_benchmark, run_ids
from spatialiq.queries.score_notes import Flag, find_flags
from spatialiq.queries.scores import RankedScore
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

Scores = dict[tuple[int, str], RankedScore]  # The keys are a run's id and a task.


@dataclass(frozen=True)
class Overlap:
    run_a: int
    run_b: int
    task: str | None  # None stands for the items in the files, whatever their scores.
    n_shared: int
    n_only_a: int
    n_only_b: int


@dataclass(frozen=True)
class _Content:
    run_id: int
    content: int


class PairFacts:
    """The facts on some pairs of runs or arms of one benchmark, each in either order."""

    def __init__(self, connection: Connection, pairs: Sequence[tuple[Run, Run]], measure: Measure = ACCURACY) -> None:
        self.connection, self.measure, self._pairs = connection, measure, pairs
        self._runs = list({run.run_id: run for pair in pairs for run in pair}.values())
        self._member_ids = run_ids(list_members(self._runs))
        self.benchmark = load_common_benchmark(connection, self._runs)
        # Most pairs ask these about the same tasks.
        self._fetch_scores = cache(self._fetch_scores)  # type: ignore[method-assign]
        self._fetch_flags = cache(self._fetch_flags)  # type: ignore[method-assign]
        self._fetch_truths = cache(self._fetch_truths)  # type: ignore[method-assign]

    def find_overlap(self, a: Run, b: Run) -> dict[str | None, Overlap]:
        return self._overlaps[a.run_id, b.run_id]

    def find_scores(self, a: Run, b: Run) -> Scores:
        """Return scores whose coverage is of the items that these two have."""
        return self._fetch_scores(self._list_contents(a, b))

    def find_flags(self, tasks: Sequence[str]) -> list[Flag]:
        """Return the flags on these tasks, of all the pairs' runs."""
        return self._fetch_flags(tuple(tasks))

    def find_differing_truths(self, a: Run, b: Run, tasks: Sequence[str]) -> list[DifferingTruths]:
        members = set(run_ids(list_members([a, b])))
        return [each for each in self._fetch_truths(tuple(tasks)) if {each.run_a, each.run_b} <= members]

    @cached_property
    def _overlaps(self) -> dict[Pair, dict[str | None, Overlap]]:
        ids = sorted({(first.run_id, second.run_id) for pair in self._pairs for first, second in (pair, pair[::-1])})
        parameters = {"runs_a": [a for a, _ in ids], "runs_b": [b for _, b in ids], **describe_members(self._runs)}
        found: dict[Pair, dict[str | None, Overlap]] = defaultdict(dict)
        for row in run_query(Overlap, self.connection, "overlap", **parameters, **self.measure.parameters):
            found[row.run_a, row.run_b][row.task] = row
        return found

    @cached_property
    def _contents(self) -> dict[int, int]:
        rows = run_query(_Content, self.connection, "run_contents", runs=self._member_ids)
        return {row.run_id: row.content for row in rows}

    @cached_property
    def _pairs_by_contents(self) -> dict[frozenset[int], list[tuple[Run, Run]]]:
        found = defaultdict(list)
        for pair in self._pairs:
            found[self._list_contents(*pair)].append(pair)
        return found

    def _list_contents(self, a: Run, b: Run) -> frozenset[int]:
        return frozenset(self._contents[run.run_id] for run in list_members([a, b]))

    def _fetch_scores(self, contents: frozenset[int]) -> Scores:
        """Pairs that hold the same rows between them give a run the same coverage, so they share one query."""
        pairs = self._pairs_by_contents[contents]
        runs = list({run.run_id: run for pair in pairs for run in pair}.values())
        tasks = {task for pair in pairs for task, row in self.find_overlap(*pair).items() if task and row.n_shared}
        scores = rank_arms(self.connection, runs, sorted(tasks), measure=self.measure)
        return {(score.run_id, score.task): score for score in scores}

    def _fetch_flags(self, tasks: tuple[str, ...]) -> list[Flag]:
        return find_flags(self.connection, self._runs, tasks)

    def _fetch_truths(self, tasks: tuple[str, ...]) -> list[DifferingTruths]:
        return find_differing_truths(self.connection, self.benchmark, self._member_ids, tasks)
