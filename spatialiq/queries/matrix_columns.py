"""One column of `matrix`: its scores, the best of them, and each against the baseline's."""

from collections.abc import Sequence
from dataclasses import dataclass

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.queries import caveats
from spatialiq.queries.differences import Difference, add_p_values, compare_by_item
from spatialiq.queries.measures import Measure
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.result import Note
from spatialiq.queries.runs import needs_adjusting
from spatialiq.queries.score_notes import find_flags, list_warnings
from spatialiq.queries.scores import RankedScore, are_tied, list_most_complete, list_ordinary
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Entry:
    run: Run
    score: RankedScore
    competes: bool  # Whether it could be the column's best.
    is_best: bool
    is_tied_with_best: bool | None  # It is None if it does not compete, or could not be tested.
    change: Difference | None  # This is it less the baseline.
    warnings: list[str]


@dataclass(frozen=True)
class Column:
    benchmark: Benchmark
    task: str
    is_chance_adjusted: bool
    entries: dict[str, Entry]  # The keys are the rows' names.


def fill_column(
    connection: Connection,
    benchmark: Benchmark,
    rows: dict[str, Run],
    scores: list[RankedScore],
    baseline: Run | None,
    measure: Measure,
) -> tuple[Column, list[Note]]:
    """`scores` are on one task, best first. The changes are not yet corrected for the rest of the table."""
    task, by_id = scores[0].task, {score.run_id: score for score in scores}
    adjust = needs_adjusting(list(rows.values()))
    rows = {name: run for name, run in rows.items() if run.run_id in by_id}
    runs = list(rows.values())
    warnings = list_warnings(find_flags(connection, runs, [task]), runs)
    is_unlike = (
        caveats.note_unlike_scoring(benchmark, runs) or sum("unlike_scores" in each for each in warnings.values()) > 1
    )
    rivals = [] if is_unlike else _list_rivals(benchmark, runs, scores)
    best = [score.run_id for score in rivals if are_tied(score, rivals[0])]
    to_best = [(best[0], score.run_id) for score in rivals if score.run_id not in best]
    has_baseline = baseline and baseline.run_id in by_id
    to_baseline = (
        [(baseline.run_id, each) for each in by_id if each != baseline.run_id] if baseline and has_baseline else []
    )

    pairing = Pairing(connection, benchmark, scores)
    pairs = sorted(filter(pairing.can_test, {*to_best, *to_baseline}))
    tests = {
        test.pair: test
        for test in compare_by_item(connection, pairs, [task], adjust=adjust, arms=runs, measure=measure)
    }
    changes = {pair[1]: tests[pair] for pair in to_baseline if pair in tests}
    is_tied = dict.fromkeys(best, True) | {
        test.run_b: not (test.is_significant and test.difference < 0)
        for test in add_p_values([tests[pair] for pair in to_best if pair in tests])
        if test.p is not None
    }
    entries = {
        name: Entry(
            run,
            by_id[run.run_id],
            by_id[run.run_id] in rivals,
            run.run_id in best,
            is_tied.get(run.run_id),
            changes.get(run.run_id),
            warnings.get(run.run_id, []),
        )
        for name, run in rows.items()
    }
    names = {run.run_id: name for name, run in rows.items()}
    untested = pairing.note_untested(dict.fromkeys([*to_baseline, *to_best]), tests, names)
    return Column(benchmark, task, adjust, entries), untested


def _list_rivals(benchmark: Benchmark, runs: Sequence[Run], scores: list[RankedScore]) -> list[RankedScore]:
    """As in a leaderboard's verdict, the best is among the complete models without a caution. One alone is not best."""
    humans = {run.run_id for run in runs if run.role == "human"}
    cautioned = {run.run_id for run in runs if benchmark.find_cautions(run.modality, run.condition)}
    rivals = list_most_complete(list_ordinary(scores, humans, cautioned))
    return rivals if len(rivals) > 1 else []
