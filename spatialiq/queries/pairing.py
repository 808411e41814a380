"""Which pairs of runs can be tested item by item. They must have been asked the same questions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import count, listed, percent, quote
from spatialiq.queries.differences import Pair
from spatialiq.queries.result import Note, run_query
from spatialiq.queries.scores import Score
from spatialiq.warehouse.engine import Connection

_MOST_DIFFERING_TRUTHS = 0.2  # A corrected data set changes a smaller share of its truths than this.


@dataclass(frozen=True)
class DifferingTruths:
    """How many of two runs' shared items have different truths, and one that does."""

    run_a: int
    run_b: int
    n_shared: int
    n_differing: int
    item: str
    truth_a: str
    truth_b: str

    @property
    def are_other_questions(self) -> bool:
        return self.n_differing > _MOST_DIFFERING_TRUTHS * self.n_shared

    def describe(self, benchmark: Benchmark, names: dict[int, str]) -> str:
        shared = count(self.n_shared, f"shared {benchmark.item_noun}")
        return (
            f"the truth differs on {self.n_differing:,} of their {shared} "
            f"({percent(self.n_differing / self.n_shared)}), such as {quote(self.item)}, which has "
            f"{quote(self.truth_a, 40)} in {names[self.run_a]} and {quote(self.truth_b, 40)} in {names[self.run_b]}"
        )


def find_differing_truths(
    connection: Connection, benchmark: Benchmark, run_ids: Sequence[int], tasks: Sequence[str]
) -> list[DifferingTruths]:
    if benchmark.shuffled_options:
        return []
    return run_query(DifferingTruths, connection, "differing_truths", runs=list(run_ids), tasks=list(tasks))


class Pairing:
    """Says of any two of these scores, which are all on one task or composite, whether they can be tested."""

    def __init__(self, connection: Connection, benchmark: Benchmark, scores: Sequence[Score]) -> None:
        self._benchmark = benchmark
        self._forbidden: dict[frozenset[int], str] = {}
        self._tasks = {score.run_id: score.scored_tasks for score in scores}
        self._seeds = {score.run_id: [each.run_id for each in score.seed_scores or [score]] for score in scores}
        runs = [run_id for seeds in self._seeds.values() for run_id in seeds]
        differing = find_differing_truths(connection, benchmark, runs, [scores[0].task])
        self._other_questions = {frozenset((each.run_a, each.run_b)) for each in differing if each.are_other_questions}

    def forbid(self, pair: Pair, reason: str) -> None:
        self._forbidden[frozenset(pair)] = reason

    def can_test(self, pair: Pair) -> bool:
        return not self._find_obstacle(pair)

    def list_untestable(self) -> list[Pair]:
        if not (self._forbidden or self._other_questions) and len(set(map(tuple, self._tasks.values()))) == 1:
            return []
        return [pair for pair in combinations(self._tasks, 2) if not self.can_test(pair)]

    def note_untested(self, pairs: Iterable[Pair], tested: Iterable[Pair], names: dict[int, str]) -> list[Note]:
        """Return a note for each reason why some of the pairs have no test."""
        done = set(map(frozenset, tested))
        by_reason: dict[str, list[Pair]] = {}
        for pair in pairs:
            if frozenset(pair) not in done:
                reason = self._find_obstacle(pair) or f"with no {self._benchmark.item_noun} in common"
                by_reason.setdefault(reason, []).append(pair)
        return [
            Note("untested", f"Untested, {reason}: {_name_pairs(untested, names)}.")
            for reason, untested in by_reason.items()
        ]

    def _find_obstacle(self, pair: Pair) -> str:
        if reason := self._forbidden.get(frozenset(pair)):
            return reason
        runs = self._seeds[pair[0]] + self._seeds[pair[1]]
        if any(frozenset(two) in self._other_questions for two in combinations(runs, 2)):
            return "since their truths differ so often that these are not the same questions"
        if (own := self._tasks[pair[0]]) == (other := self._tasks[pair[1]]):
            return ""
        unshared = [self._benchmark.name_of(task) for task in self._benchmark.in_order({*own} ^ {*other})]
        return f"since only one of the two is scored on {listed(unshared, most=3)}"


def _name_pairs(pairs: list[Pair], names: dict[int, str]) -> str:
    if len(pairs) > 3:
        return f"{count(len(pairs), 'pair')} of runs"
    return listed([f"{names[a]} against {names[b]}" for a, b in pairs])
