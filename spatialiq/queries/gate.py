"""`compare --require`: whether B may pass a gate in CI, and one line that says why."""

from dataclasses import dataclass

from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, percent, quote
from spatialiq.queries.differences import Difference
from spatialiq.queries.pair import RunPair
from spatialiq.queries.recipes import Arm, name_step
from spatialiq.warehouse.runs import Run

REQUIREMENTS = ("better", "not-worse")
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Requirement:
    name: str
    margin: float

    def describe(self, a: str, b: str, *, is_met: bool) -> str:
        if self.name == "better":
            return f"PASS: {b} is better than {a}." if is_met else f"FAIL: {b} is not shown to be better than {a}."
        worse = f"worse than {a}{f' by over {100 * self.margin:g} points' if self.margin else ''}"
        return f"PASS: {b} is not {worse}." if is_met else f"FAIL: {b} may be {worse}."


@dataclass(frozen=True)
class Gate:
    passes: dict[str, bool]  # The keys are the tasks that were judged.
    line: str

    @property
    def is_passed(self) -> bool:
        return all(self.passes.values())


def parse_requirement(name: str | None, margin: float | None) -> Requirement | None:
    if name not in (None, *REQUIREMENTS):
        raise SpatialIQError(f"What can be required is better or not-worse, not {quote(str(name))}.")
    if (name == "not-worse") != (margin is not None):
        raise SpatialIQError("--require not-worse and --margin go together, as in --require not-worse --margin 0.02.")
    if margin is not None and not 0 <= margin < 1:
        raise SpatialIQError(f"--margin takes a fraction, such as 0.02 for two points, not {margin:g}.")
    return None if name is None else Requirement(name, margin or 0.0)


def judge_gate(requirement: Requirement, pair: RunPair, tasks: list[str], rows: list[Difference]) -> Gate:
    """Judge these tasks by the rows of their comparison. A task that has no row fails."""
    findings = {task: _judge_task(requirement, pair, task, _find_row(pair, task, rows)) for task in tasks}
    passes = {task: passed for task, (passed, _) in findings.items()}
    is_passed = all(passes.values())
    reasons = [
        f"At {pair.benchmark.name_of(task)}, {text}." for task, (ok, text) in findings.items() if ok == is_passed
    ]
    a, b = (_name_side(run, pair.names[run.run_id]) for run in pair.runs)
    return Gate(passes, " ".join([requirement.describe(a, b, is_met=is_passed), *reasons]))


def _find_row(pair: RunPair, task: str, rows: list[Difference]) -> Difference | None:
    """A headline that is only another name for the one shared task has no row of its own."""
    by_task = {row.task: row for row in rows}
    sole_task = pair.find_sole_task(task) if task in pair.shared_tasks else None
    return by_task.get(task) or by_task.get(sole_task or task)


def _name_side(run: Run, name: str) -> str:
    """A log may show only the last line, so that says what a recipe's name stood for."""
    if not isinstance(run, Arm):
        return name
    return f"{name} ({count(len(run.runs), 'seed')}{'' if run.step is None else f', {name_step(run)}'})"


def _judge_task(requirement: Requirement, pair: RunPair, task: str, test: Difference | None) -> tuple[bool, str]:
    if test is None:
        return False, "the two have no scores to compare, so the data are too few to tell"
    if gap := _describe_gap(pair, task):
        return False, f"{gap}, so the data are too few to tell"
    if not (test.fixed or test.broken or abs(test.difference) > _ROUNDING):
        return requirement.name == "not-worse", "the scores are identical"
    if test.ci_low is None or test.ci_high is None:
        size = f"{_bound(test.difference)} points"
        return False, f"the difference of {size} has no interval, so the data are too few to tell"
    limit = f"{-100 * requirement.margin:zg}"
    text = f"the lower bound of the 95% interval, {_bound(test.ci_low)} points, is"
    if test.ci_low > -requirement.margin:
        is_thin = pair.scores_on(task)[0].is_partial
        scope = f", on only the {pair.benchmark.count_items(test.n)} that {pair.name_a} has" if is_thin else ""
        return True, f"{text} above {limit}{scope}"
    if test.ci_high < -requirement.margin:
        return False, f"{text} not above {limit}, and nor is the upper, {_bound(test.ci_high)}, so it is worse"
    return False, f"{text} not above {limit}; the upper is {_bound(test.ci_high)}, so the data are too few to tell"


def _describe_gap(pair: RunPair, task: str) -> str:
    """A run that fails on the hard items must not pass on the rest."""
    a, b = pair.scores_on(task)
    if lacking := [pair.benchmark.name_of(part) for part in a.scored_tasks if part not in b.scored_tasks]:
        return f"{pair.name_b} lacks {listed(lacking, most=4)}"
    overlap, items = pair.overlap[task], f"{pair.benchmark.item_noun}s"
    if (share := overlap.n_shared / (overlap.n_shared + overlap.n_only_a)) < FULL_COVERAGE:
        return f"{pair.name_b} lacks {percent(1 - share)} of {pair.name_a}'s {items}"
    # In a weighted mean, the few items of a small task can weigh much.
    if b.is_partial and not a.is_partial and overlap.n_only_a:
        return f"{pair.name_b} has only {percent(b.coverage or 0)} of the {items}, by their weight"
    return ""


def _bound(difference: float) -> str:
    """Two decimals, since a bound near its limit decides the outcome."""
    return f"{100 * difference:+.2f}"
