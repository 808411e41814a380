"""How an item's repeats make its score: by their mean, pass@k, all-of-k or majority vote."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote
from spatialiq.queries.recipes import list_members
from spatialiq.queries.result import Note, run_query
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_WITH_K = re.compile(r"(pass|all)(?:@|[-_ ](?:at|of)[-_ ])([0-9]{1,9})")
_NAMES = {"pass": "pass_at_k", "all": "all_of_k"}
_REASONS = {
    "not_a_mean": "that score is all or nothing, or adjusted for chance, and so no mean of single answers",
    "no_answers": "there are no answers to vote on",
    "not_binary": "there are scores other than 0 and 1",
}


@dataclass(frozen=True)
class Measure:
    name: str  # This is as in `derived.measure_units`.
    k: int
    label: str

    @property
    def parameters(self) -> dict[str, object]:
        return {"measure": self.name, "k": self.k}


ACCURACY = Measure("accuracy", 1, "accuracy")


@dataclass(frozen=True)
class Obstacle:
    run_id: int  # This is the arm's, if `model` is one of its seeds.
    model: str
    task: str
    reason: str


@dataclass(frozen=True)
class _ObstacleRow:
    run_id: int
    task: str
    obstacle: str
    most_k: int

    @property
    def reason(self) -> str:
        return _REASONS.get(self.obstacle) or f"no item has more than {count(self.most_k, 'scored answer')}"


@dataclass(frozen=True)
class _Sampled:
    run_id: int


def parse_measure(given: str | None) -> Measure:
    text = "accuracy" if given is None else given.strip().lower()
    if text in ("accuracy", "majority"):
        return Measure(text, 1, text)
    if (found := _WITH_K.fullmatch(text)) and int(found[2]) > 0:
        return Measure(_NAMES[found[1]], int(found[2]), f"{found[1]}@{int(found[2])}")
    raise SpatialIQError(
        f"There is no measure {quote(str(given))}. Give accuracy or majority, or pass@K or all@K with a number of "
        "answers from 1 up, as in pass@4."
    )


def find_obstacles(connection: Connection, runs: Sequence[Run], measure: Measure) -> list[Obstacle]:
    """Return the scores of these runs and arms that cannot be measured so."""
    if measure == ACCURACY:
        return []
    if len({run.n_choices for run in runs}) > 1:
        raise SpatialIQError(
            f"These runs have different numbers of choices, and {measure.label} cannot be adjusted for chance. "
            "Name runs that have the same number."
        )
    owners = {
        member.run_id: (run.run_id, member.model if member is run else f"{run.model}'s {member.model}")
        for run in runs
        for member in run.members
    }
    rows = run_query(_ObstacleRow, connection, "measure_obstacles", runs=list(owners), **measure.parameters)
    return [Obstacle(*owners[row.run_id], row.task, row.reason) for row in rows]


def describe_obstacles(obstacles: Sequence[Obstacle]) -> str:
    models: dict[str, dict[str, None]] = defaultdict(dict)
    for each in obstacles:
        models[each.reason][each.model] = None
    return "; ".join(f"in {listed([*names], most=4)}, {reason}" for reason, names in models.items())


def note_obstacles(obstacles: Sequence[Obstacle], measure: Measure) -> list[Note]:
    text = f"Left out, with no {measure.label}: {describe_obstacles(obstacles)}."
    return [Note("left_out", text, sorted({each.run_id for each in obstacles}))] if obstacles else []


def refuse_measure(benchmark: Benchmark, measure: Measure, obstacles: Sequence[Obstacle]) -> SpatialIQError:
    task = benchmark.name_of(obstacles[0].task)
    return SpatialIQError(f"There is no {measure.label} on {task}: {describe_obstacles(obstacles)}.")


def note_measure(connection: Connection, benchmark: Benchmark, runs: Sequence[Run], measure: Measure) -> list[Note]:
    """Say what the scores are, and for which runs a vote is of one answer."""
    if measure == ACCURACY:
        return []
    answers, item = count(measure.k, "answer"), benchmark.item_noun
    meaning = {
        "pass_at_k": f"the chance that any of {answers} is right, on the {item}s that have as many",
        "all_of_k": f"the chance that all of {answers} are right, on the {item}s that have as many",
        "majority": f"the score of the commonest answer to each {item}",
    }
    notes = [Note("adjusted", f"Scores are by {measure.label}: {meaning[measure.name]}.")]
    if measure.name == "majority":
        sampled = list_runs_with_repeats(connection, list_members(runs))
        if single := [run.model for run in list_members(runs) if run not in sampled]:
            notes.append(
                Note("incomparable", f"With one answer to each {item}, and so no vote: {listed(single, most=8)}.")
            )
    return notes


def list_runs_with_repeats(connection: Connection, runs: Sequence[Run]) -> list[Run]:
    sampled = {row.run_id for row in run_query(_Sampled, connection, "sampled_runs")}
    return [run for run in runs if run.run_id in sampled]
