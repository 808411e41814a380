"""The one sentence that ends a leaderboard or a comparison. It claims no more than was tested."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from spatialiq.phrases import count, listed, percent, points
from spatialiq.queries.board_tests import BoardTests
from spatialiq.queries.differences import Difference, PairedTest
from spatialiq.queries.measures import ACCURACY
from spatialiq.queries.pair import RunPair
from spatialiq.queries.scores import Score, are_tied, list_most_complete, list_ordinary

UNLIKE_SCORING = "These runs were not all scored alike, so none can be called the best: rank only those that were."


def judge_board(
    board: Sequence[Score],
    tests: BoardTests,
    names: dict[int, str],
    humans: set[int],
    cautioned: set[int],
    noun: str = "run",
) -> str:
    """Speak of the complete models without a caution, if there are any."""
    models, ordinary = list_ordinary(board, humans, set()), list_ordinary(board, humans, cautioned)
    leader, *others = list_most_complete(ordinary)
    noun = "model" if len(models) < len(board) else noun
    completeness = "most complete " if leader.is_partial else "fully scored "
    adjective = completeness if len(others) + 1 < len(ordinary) else ""
    qualifier = " without a caution" if len(ordinary) < len(models) else ""
    kind, kinds = f"{adjective}{noun}{qualifier}", f"{adjective}{noun}s{qualifier}"
    size = f"{percent(leader.accuracy)}{', partial' if leader.is_partial else ''}"
    if tied := [names[score.run_id] for score in others if are_tied(score, leader)]:
        return f"{listed([names[leader.run_id], *tied], most=6)} tie for the top score among the {kinds} ({size})."
    subject = f"{names[leader.run_id]} ({size})"
    tested = tests.list_against(leader.run_id)
    against = {other.run_id: tested.get(other.run_id) for other in others}
    by_doubt = defaultdict(list)
    for run_id, test in against.items():
        if doubt := _doubt_lead(test):
            by_doubt[doubt].append(run_id)
    doubts = [
        f"{doubt} {listed([names[each] for each in ids], most=4)}{describe_deciding_correction(map(against.get, ids))}"
        for doubt, ids in by_doubt.items()
    ]
    if leader.shortfall:
        doubts.append(f"is {leader.shortfall} the baseline")
    if not others:
        which = kind if leader.is_partial and adjective else f"only {kind}"
        return ", and ".join([f"{subject} is the {which} on the board", *doubts]) + "."
    sentence = f"{subject} leads the {kinds}"
    if not by_doubt:
        sentence += f", significantly ahead of {names[others[0].run_id] if len(others) == 1 else 'the rest of them'}"
    return f"{sentence}, but {', and '.join(doubts)}." if doubts else f"{sentence}."


def judge_tasks(rows: list[Difference], pair: RunPair, *, is_adjusted: bool) -> str:
    a, b, benchmark = pair.name_a, pair.name_b, pair.benchmark
    row = next((row for row in rows if row.task == benchmark.headline), rows[0])
    task, size = pair.name_row(row.task), describe_size(row, is_adjusted=is_adjusted)
    task += "" if pair.measure == ACCURACY else f" by {pair.measure.label}"
    if row.is_significant:
        sentence = f"{b} is {'better' if row.difference > 0 else 'worse'} than {a} at {task} ({size})"
    elif row.p is None:
        sentence = f"One {benchmark.cluster_noun} is not enough to tell {b} from {a} at {task} ({size})"
    elif not (row.fixed or row.broken or is_adjusted):
        sentence = f"{b} scores the same as {a} on every shared {benchmark.item_noun} at {task}"
    else:
        sentence = f"{b} is not significantly different from {a} at {task} ({size})"
        if row.is_significant_only_alone:
            sentence += describe_deciding_correction([row])
        elif row.detectable:
            sentence += f", though a gap under {100 * row.detectable:.1f} points could well be missed"
    others = [each for each in rows if each is not row and each.p is not None]
    better, worse = ([pair.name_row(each.task) for each in side] for side in split_significant(others))
    if better or worse:
        sentence += (
            f"; of the other tasks it is better at {listed(better, most=3) or 'none'}, "
            f"and worse at {listed(worse, most=12) or 'none'}"
        )
    elif others:
        sentence += "; no other task differs significantly"
    sentence += describe_deciding_correction(others)
    if benchmark.headline in pair.shared_tasks and pair.is_uneven(benchmark.headline):
        sentence += f"; {benchmark.name_of(benchmark.headline)} as a whole cannot be compared, since their tasks differ"
    return sentence + "."


def judge_split(rows: list[Difference], pair: RunPair, factor: str) -> str:
    tested = [row for row in rows if row.p is not None]
    if not tested:
        return f"No row has more than one {pair.benchmark.cluster_noun}, so none could be tested."
    has_several_tasks = len({row.task for row in rows}) > 1

    def name_row(row: Difference) -> str:
        level = f"{factor} {row.level or 'other'}"
        return f"{pair.name_row(row.task)} with {level}" if has_several_tasks else level

    better, worse = (
        f"on {listed([name_row(row) for row in side], most=3)}" if side else "nowhere"
        for side in split_significant(tested)
    )
    return (
        f"In {count(tested[0].n_tests, 'test')}, {pair.name_b} is significantly better than {pair.name_a} {better}, "
        f"and worse {worse}."
    )


def describe_size(test: Difference, *, is_adjusted: bool = False) -> str:
    size = f"{points(test.difference)} {'chance-adjusted points' if is_adjusted else 'points'}"
    if test.ci_low is None or test.ci_high is None:
        return size
    return f"{size}, 95% interval {points(test.ci_low)} to {points(test.ci_high)}"


def describe_deciding_correction(tests: Iterable[PairedTest | None]) -> str:
    """Say how many tests were corrected for, if that is what keeps one of these from being significant."""
    decided = next((test for test in tests if test and test.is_significant_only_alone), None)
    return f" after correcting for {decided.n_tests:,} tests" if decided else ""


def split_significant(rows: Sequence[Difference]) -> tuple[list[Difference], list[Difference]]:
    """Return the rows in which B is significantly better, and those in which it is worse, the largest first."""
    decided = sorted((row for row in rows if row.is_significant), key=lambda row: -round(abs(row.difference), 12))
    return [row for row in decided if row.difference > 0], [row for row in decided if row.difference < 0]


def _doubt_lead(test: PairedTest | None) -> str:
    """Say why the leader, which is A, cannot be called better than another run, or say nothing if it can."""
    if test is None or test.p is None:
        return "could not be tested against"
    if not test.is_significant:
        return "is not significantly ahead of"
    return "" if test.difference < 0 else "on their shared items is behind"
