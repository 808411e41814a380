"""A line of checkpoints: the paired tests along it, and its best step."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby, pairwise

from spatialiq.queries.batches import split_into_batches
from spatialiq.queries.differences import Difference, Pair, add_p_values, compare_by_item
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.recipes import Arm, describe_members, list_members
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import run_ids
from spatialiq.queries.scores import RankedScore, are_tied, list_most_complete
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Checkpoint:
    run: Run
    score: RankedScore
    previous: Run | None
    # There is no change at the first step, or where the step before cannot be paired with this one.
    change: Difference | None = None
    against_best: Difference | None = None

    @property
    def n_shared(self) -> int | None:
        if self.previous is None:
            return None
        return self.change.n if self.change else 0

    @property
    def lacks_seeds(self) -> bool:
        return isinstance(self.run, Arm) and bool(self.run.absent_seeds)


@dataclass(frozen=True)
class Line:
    name: str
    checkpoints: list[Checkpoint] = field(default_factory=list)
    total: Difference | None = None  # This is the last step less the first, since small steps can add up.
    fall: Difference | None = None  # This is the last step less the best, if the best is an earlier one.
    held_out_accuracy: float | None = None

    @property
    def unit(self) -> str:
        return str(self.checkpoints[0].run.step_unit)

    @property
    def judged(self) -> list[Checkpoint]:
        """The checkpoints that the verdict is about. One that is still being evaluated must not hide a fall."""
        complete = [each for each in self.checkpoints if not (each.score.is_partial or each.lacks_seeds)]
        return complete if len({each.run.step for each in complete}) > 1 else self.checkpoints

    @property
    def candidates(self) -> list[Checkpoint]:
        """The checkpoints that could be chosen: the most complete, and on a recipe's line those of all its seeds."""
        common = [each for each in self.checkpoints if not each.lacks_seeds]
        complete = list_most_complete([each.score for each in common]) if common else []
        return [each for each in common if each.score in complete]

    @property
    def best(self) -> Checkpoint | None:
        """In a tie it is the earliest."""
        if not (candidates := self.candidates):
            return None
        highest = max(candidates, key=lambda each: each.score.accuracy)
        return next(each for each in candidates if are_tied(each.score, highest.score))

    def is_tied_with_best(self, checkpoint: Checkpoint) -> bool | None:
        """Say whether it is the best or not significantly worse. That is unknown if it could not be tested."""
        if checkpoint is self.best:
            return True
        test = checkpoint.against_best
        return None if test is None or test.p is None else not (test.is_significant and test.difference < 0)

    def pair_with_last(self, earlier: Checkpoint | None) -> Pair | None:
        last = self.judged[-1]
        return None if not earlier or earlier.run.step == last.run.step else (earlier.run.run_id, last.run.run_id)


@dataclass(frozen=True)
class _HeldOut:
    line_id: int
    held_out_accuracy: float


def follow_lines(
    connection: Connection, members: dict[str, list[Run]], scores: Sequence[RankedScore], pairing: Pairing
) -> list[Line]:
    """Return a line for each list of runs, which are in the order of their steps, unless none of them has a score."""
    by_run, task = {score.run_id: score for score in scores}, scores[0].task
    laid_out = (_lay_out(name, [run for run in runs if run.run_id in by_run], by_run) for name, runs in members.items())
    lines = [line for line in laid_out if line.checkpoints]
    steps, rivals = [_pair_with_previous(line) for line in lines], [_pair_with_best(line) for line in lines]
    ends = [line.pair_with_last(line.judged[0]) for line in lines]
    peaks = [line.pair_with_last(line.best) for line in lines]
    _forbid_unrelated_steps(lines, pairing)
    wanted = {pair for pairs in (*steps, *rivals, ends, peaks) for pair in pairs if pair and pairing.can_test(pair)}
    arms = [each.run for line in lines for each in line.checkpoints]
    tests = {test.pair: test for test in compare_by_item(connection, sorted(wanted), [task], arms=arms)}

    def correct_together(pairs: Sequence[Pair | None]) -> dict[int, Difference]:
        """The keys are the ids of the pairs' second runs."""
        return {test.run_b: test for test in add_p_values([tests[pair] for pair in pairs if pair in tests])}

    totals, held_out, tested = correct_together(ends), _fetch_held_out(connection, lines, task), []
    for index, line in enumerate(lines):
        changes, gaps = correct_together(steps[index]), correct_together(rivals[index])
        checkpoints = [
            replace(each, change=changes.get(each.run.run_id), against_best=gaps.get(each.run.run_id))
            for each in line.checkpoints
        ]
        fall = _allow_for_choosing(tests.get(peak) if (peak := peaks[index]) else None, len(line.judged) - 1)
        tested.append(Line(line.name, checkpoints, totals.get(line.judged[-1].run.run_id), fall, held_out.get(index)))
    return tested


def _lay_out(name: str, runs: list[Run], scores: dict[int, RankedScore]) -> Line:
    by_step = [list(same_step) for _, same_step in groupby(runs, lambda run: run.step)]
    previous = {run.run_id: earlier[-1] for earlier, later in pairwise(by_step) for run in later}
    return Line(name, [Checkpoint(run, scores[run.run_id], previous.get(run.run_id)) for run in runs])


def _forbid_unrelated_steps(lines: list[Line], pairing: Pairing) -> None:
    """Between one seed and another, a difference says nothing of training."""
    for line in lines:
        arms = [each.run for each in line.checkpoints if isinstance(each.run, Arm) and not each.run.is_apart]
        for a, b in combinations(arms, 2):
            if set(a.seed_names).isdisjoint(b.seed_names):
                pairing.forbid((a.run_id, b.run_id), "since they have no seed in common")


def _pair_with_previous(line: Line) -> list[Pair | None]:
    return [(each.previous.run_id, each.run.run_id) for each in line.checkpoints if each.previous]


def _pair_with_best(line: Line) -> list[Pair | None]:
    best = line.best
    return [(best.run.run_id, each.run.run_id) for each in line.checkpoints if each is not best] if best else []


def _fetch_held_out(connection: Connection, lines: list[Line], task: str) -> dict[int, float]:
    choices = {index: [each.run for each in line.candidates] for index, line in enumerate(lines) if line.candidates}
    rows = []
    for batch in split_into_batches(connection, list(choices), lambda at: run_ids(list_members(choices[at])), [task]):
        line_ids, steps = zip(*((index, run) for index in batch for run in choices[index]), strict=True)
        parameters = {"lines": list(line_ids), "steps": run_ids(steps), "task": task}
        rows += run_query(_HeldOut, connection, "held_out", **describe_members(steps), **parameters)
    return {row.line_id: row.held_out_accuracy for row in rows}


def _allow_for_choosing(fall: Difference | None, n_earlier: int) -> Difference | None:
    """Any earlier step could have been the best, so the test counts as one of that many (Bonferroni)."""
    if fall is None or fall.p is None or fall.difference >= 0:
        return None
    return replace(fall, p_holm=min(1.0, fall.p * n_earlier), n_tests=n_earlier)
