"""A line of checkpoints, and the paired tests along it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from spatialiq.queries.differences import Difference, Pair, compare_by_item
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.scores import Score, are_tied
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Checkpoint:
    run: Run
    score: Score
    previous: Run | None
    change: Difference | None  # It is None at the first step, and where the step before cannot be paired with it.

    @property
    def n_shared(self) -> int | None:
        if self.previous is None:
            return None
        return self.change.n if self.change else 0


@dataclass(frozen=True)
class Line:
    name: str
    checkpoints: list[Checkpoint]
    total: Difference | None = None  # This is the last step less the first, since small steps can add up.
    fall: Difference | None = None  # This is the last step less the best, if the best is an earlier one.

    @property
    def judged(self) -> list[Checkpoint]:
        """The checkpoints that the verdict is about. One that is still being evaluated must not hide a fall."""
        complete = [each for each in self.checkpoints if not each.score.is_partial]
        return complete if len({each.run.step for each in complete}) > 1 else self.checkpoints

    @property
    def best(self) -> Checkpoint:
        """In a tie it is the earliest."""
        highest = max(self.judged, key=lambda each: each.score.accuracy)
        return next(each for each in self.judged if are_tied(each.score, highest.score))

    def pair_with_last(self, earlier: Checkpoint) -> Pair | None:
        last = self.judged[-1]
        return None if earlier.run.step == last.run.step else (earlier.run.run_id, last.run.run_id)


def follow_lines(
    connection: Connection, members: dict[str, list[Run]], scores: Sequence[Score], pairing: Pairing
) -> list[Line]:
    """Return a line for each list of runs, which are in the order of their steps, unless none of them has a score."""
    by_run, task = {score.run_id: score for score in scores}, scores[0].task

    def test(pairs: Sequence[Pair | None]) -> dict[Pair | None, Difference]:
        testable = [pair for pair in pairs if pair and pairing.can_test(pair)]
        return {each.pair: each for each in compare_by_item(connection, testable, [task])}

    lines = []
    for name, runs in members.items():
        scored = [run for run in runs if run.run_id in by_run]
        by_step = [list(same_step) for _, same_step in groupby(scored, lambda run: run.step)]
        previous = {run.run_id: earlier[-1] for earlier, later in pairwise(by_step) for run in later}
        tests = test([(before.run_id, run_id) for run_id, before in previous.items()])
        changes = {change.run_b: change for change in tests.values()}
        steps = [
            Checkpoint(run, by_run[run.run_id], previous.get(run.run_id), changes.get(run.run_id)) for run in scored
        ]
        if steps:
            lines.append(Line(name, steps))
    ends = [line.pair_with_last(line.judged[0]) for line in lines]
    peaks = [line.pair_with_last(line.best) for line in lines]
    totals, falls = test(ends), test(peaks)
    return [
        replace(line, total=totals.get(end), fall=_allow_for_choosing(falls.get(peak), len(line.judged) - 1))
        for line, end, peak in zip(lines, ends, peaks, strict=True)
    ]


def _allow_for_choosing(fall: Difference | None, n_earlier: int) -> Difference | None:
    """Any earlier step could have been the best, so the test counts as one of that many (Bonferroni)."""
    if fall is None or fall.p is None or fall.difference >= 0:
        return None
    return replace(fall, p_holm=min(1.0, fall.p * n_earlier), n_tests=n_earlier)
