"""The one sentence that ends a leaderboard, a comparison or a trend. It claims no more than was tested."""

from collections.abc import Sequence

from spatialiq.answers.answer import SIGNIFICANCE, is_significant
from spatialiq.answers.benchmark import Benchmark
from spatialiq.phrases import count, listed, percent, points
from spatialiq.table import Record

OF_UNLIKE_RUNS = "These runs were not all scored alike, so none can be called the best: rank only those that were."
_MOST_LINES = 3


def short_of_baseline(baseline: float | None, accuracy: float, ci_low: float | None) -> str:
    """The rule of the check `not_above_baseline`, in its words. Empty for a run above the baseline, or with none."""
    if baseline is None or (accuracy if ci_low is None else ci_low) > baseline:
        return ""
    return "below" if accuracy < baseline else "not clearly above"


def of_board(board: list[Record], tests: list[Record], humans: set[int], names: dict[int, str]) -> str:
    """About the models with full coverage, if there are any: that the human leads is seldom the question."""
    models = [row for row in board if row["run_id"] not in humans] or board
    leader, *rivals = [row for row in models if not row["is_partial"]] or models
    kind = "fully scored " * (len(rivals) + 1 < len(models)) + ("model" if len(models) < len(board) else "run")
    sentence = f"{names[leader['run_id']]} ({percent(leader['accuracy'])}{', partial' * leader['is_partial']})"
    standing: dict[str, list[str]] = {}
    by_pair = {frozenset((test["run_a"], test["run_b"])): test for test in tests}
    for rival in rivals:
        test = by_pair.get(frozenset((leader["run_id"], rival["run_id"])))
        standing.setdefault(_standing(leader["run_id"], test), []).append(names[rival["run_id"]])
    ahead = standing.pop("ahead", [])
    doubts = [f"{words} {listed(others, most=4)}" for words, others in standing.items()]
    if short := short_of_baseline(leader["baseline"], leader["accuracy"], leader["ci_low"]):
        doubts.append(f"is {short} the baseline")
    if not rivals:
        return f"{sentence} is the only {kind} on the board{', and ' * bool(doubts)}{listed(doubts)}."
    sentence += f" leads the {kind}s"
    if not standing:
        sentence += f", significantly ahead of {ahead[0] if len(ahead) == 1 else 'the rest of them'}"
    return f"{sentence}{', but ' * bool(doubts)}{', and '.join(doubts)}."


def of_tasks(rows: list[Record], a: str, b: str, benchmark: Benchmark) -> str:
    row = next((row for row in rows if row["task"] == benchmark.headline_task), rows[0])
    task, size = benchmark.name_of(row["task"]), _size(row)
    if is_significant(row):
        sentence = f"{b} is {'better' if row['difference'] > 0 else 'worse'} than {a} at {task} ({size})"
    elif row["p"] is None:
        sentence = f"One {benchmark.cluster_noun} is not enough to tell {b} from {a} at {task} ({size})"
    elif not (row["fixed"] or row["broken"] or row["chance_adjusted"]):
        sentence = f"{b} scores the same as {a} on every shared {benchmark.item_noun} at {task}"
    else:
        sentence = f"{b} is not significantly different from {a} at {task} ({size})"
        if row["p"] < SIGNIFICANCE:
            sentence += f" after correcting for {len(rows)} tests"
        elif row["detectable"]:
            sentence += f", though a gap under {100 * row['detectable']:.1f} points could well be missed"
    others = [each for each in rows if each is not row and each["p"] is not None]
    better, worse = ([benchmark.name_of(each["task"]) for each in side] for side in _decided(others))
    if better or worse:
        sentence += (
            f"; of the other tasks it is better at {listed(better, most=3) or 'none'}, "
            f"and worse at {listed(worse, most=12) or 'none'}"
        )
    elif others:
        sentence += "; no other task differs significantly"
    return sentence + "."


def of_split(rows: list[Record], a: str, b: str, benchmark: Benchmark) -> str:
    tested = [row for row in rows if row["p"] is not None]
    if not tested:
        return f"No row has more than one {benchmark.cluster_noun}, so none could be tested."
    has_tasks = len({row["task"] for row in rows}) > 1
    better, worse = (
        listed(
            [
                f"{benchmark.name_of(row['task'])} with " * has_tasks + f"{row['factor']} {row['level'] or 'other'}"
                for row in side
            ],
            most=3,
        )
        for side in _decided(tested)
    )
    return (
        f"In {count(len(tested), 'test')}, {b} is significantly better than {a} "
        f"{f'on {better}' if better else 'nowhere'}, and worse {f'on {worse}' if worse else 'nowhere'}."
    )


def of_lines(lines: dict[str, list[Record]], overall: dict[str, Record]) -> str:
    """`overall` has the test of each line's last step against its first, where they share items."""
    if len(lines) <= _MOST_LINES:
        return "; ".join(_of_line(name, steps, overall.get(name)) for name, steps in lines.items()) + "."
    higher, lower = ([test["line"] for test in side] for side in _decided(list(overall.values())))
    return (
        f"Of {len(lines)} lines, the last step is significantly better than the first in "
        f"{listed(higher, most=4) or 'none'}, and worse in {listed(lower, most=4) or 'none'}."
    )


def _of_line(name: str, steps: list[Record], test: Record | None) -> str:
    first, last = steps[0]["step"], steps[-1]["step"]
    if first == last:
        return f"{name} has only step {first}"
    if test is None or test["p"] is None:
        sentence = f"{name}'s steps {first} and {last} have too little in common to be compared"
    else:
        direction = ("better" if test["difference"] > 0 else "worse") if is_significant(test) else ""
        relation = (
            f"{direction} at step {last} than" if direction else f"not significantly different at step {last} than"
        )
        sentence = f"{name} is {relation} at step {first} ({_size(test)})"
    drops = [str(row["step"]) for row in _decided(steps)[1]]
    return sentence + (f", and drops significantly at step {listed(drops, most=4)}" if drops and len(steps) > 2 else "")


def _size(test: Record) -> str:
    size = f"{points(test['difference'])} {'chance-adjusted ' * test.get('chance_adjusted', False)}points"
    return size if test["se"] is None else f"{size}, 95% interval {points(test['ci_low'])} to {points(test['ci_high'])}"


def _standing(leader: int, test: Record | None) -> str:
    if test is None or test["p"] is None:
        return "could not be tested against"
    if not is_significant(test):
        return "is not significantly ahead of"
    return "ahead" if (test["difference"] > 0) == (test["run_b"] == leader) else "on their shared items is behind"


def _decided(rows: Sequence[Record]) -> tuple[list[Record], list[Record]]:
    """The rows in which B is significantly better, and those in which it is worse, the largest first."""
    decided = sorted(filter(is_significant, rows), key=lambda row: -abs(row["difference"]))
    return [row for row in decided if row["difference"] > 0], [row for row in decided if row["difference"] < 0]
