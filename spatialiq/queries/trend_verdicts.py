"""The sentence that ends a trend: whether each line rose, and whether it fell again from its best step."""

from spatialiq.phrases import listed
from spatialiq.queries.lines import Line
from spatialiq.queries.result import Note
from spatialiq.queries.verdicts import describe_deciding_correction, describe_size, split_significant

_MOST_LINES_IN_VERDICT = 3


def judge_lines(lines: list[Line]) -> str:
    if len(lines) <= _MOST_LINES_IN_VERDICT:
        return "; ".join(map(_judge_line, lines)) + "."
    totals = [line.total for line in lines if line.total]
    names = {line.total.run_b: line.name for line in lines if line.total}
    higher, lower = ([names[test.run_b] for test in side] for side in split_significant(totals))
    last = "last step" if all(line.judged[-1] is line.checkpoints[-1] for line in lines) else "last complete step"
    sentence = f"Of {len(lines)} lines, the {last} is significantly better than the first in {_list_lines(higher)}"
    fallen = [line.name for line in lines if line.fall and line.fall.is_significant]
    if lower or not fallen:
        sentence += f", and worse in {_list_lines(lower)}"
    sentence += describe_deciding_correction(totals)
    if fallen:
        sentence += f"; it is significantly below the line's best step in {_list_lines(fallen)}"
    return sentence + "."


def note_falls(lines: list[Line]) -> list[Note]:
    """Return what the verdict has no room for."""
    if len(lines) <= _MOST_LINES_IN_VERDICT:
        return []
    return [
        Note("fall", f"{line.name} {' and '.join(falls)}.", [each.run.run_id for each in line.checkpoints])
        for line in lines
        if (falls := _describe_falls(line))
    ]


def note_close_ties(lines: list[Line]) -> list[Note]:
    """Name the steps that `compare` would put below the best, since it has fewer tests to correct for."""
    parts = []
    for line in lines:
        close = [
            each
            for each in line.checkpoints
            if (test := each.against_best) and test.is_significant_only_alone and test.difference < 0
        ]
        if close:
            steps = listed([str(each.run.step) for each in close], most=6)
            parts.append(f"{line.name} at {line.unit} {steps}{describe_deciding_correction([close[0].against_best])}")
    return [Note("thin_evidence", f"Tied with the best only narrowly: {'; '.join(parts)}.")] if parts else []


def _list_lines(names: list[str]) -> str:
    return listed(names, most=6) or "none"


def _judge_line(line: Line) -> str:
    first, last, total = line.judged[0].run.step, line.judged[-1].run.step, line.total
    unit = line.unit
    if first == last:
        return f"{line.name} has only {unit} {first}"
    if total is None or total.p is None:
        sentence = f"{line.name}'s {unit}s {first} and {last} have too little in common to be compared"
    else:
        direction = "better" if total.difference > 0 else "worse"
        standing = direction if total.is_significant else "not significantly different"
        sentence = f"{line.name} is {standing} at {unit} {last} than at {unit} {first} ({describe_size(total)})"
        sentence += describe_deciding_correction([total])
        sentence += ", on partial scores" if any(each.score.is_partial for each in line.judged) else ""
    # With two steps, a fall is what has just been said.
    return ", and ".join([sentence, *(_describe_falls(line) if len(line.checkpoints) > 2 else [])])


def _describe_falls(line: Line) -> list[str]:
    clauses, fall = [], line.fall
    best = f"its best {line.unit}, {line.best.run.step}" if line.best else ""
    if fall and fall.is_significant:
        clauses.append(f"falls significantly from {best} ({describe_size(fall)})")
    elif fall and fall.is_significant_only_alone:
        correction = describe_deciding_correction([fall])
        clauses.append(f"ends below {best}, but not significantly{correction}")
    step_of = {each.run.run_id: each.run.step for each in line.checkpoints}
    _, drops = split_significant([each.change for each in line.checkpoints if each.change])
    steps = [
        str(step_of[drop.run_b]) for drop in drops if not (fall and fall.is_significant and fall.pair == drop.pair)
    ]
    if steps:
        clauses.append(f"drops significantly at {line.unit} {listed(steps, most=4)}")
    return clauses
