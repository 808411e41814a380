"""What must be said wherever some scores are shown: what they lack, and what the checks and definition warn of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import listed, percent
from spatialiq.queries.causes import Cause, find_cause
from spatialiq.queries.recipes import list_members
from spatialiq.queries.result import Note, run_query
from spatialiq.queries.runs import needs_adjusting, run_ids, short_names
from spatialiq.queries.scores import Score
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_MOST_RUNS_NAMED = 12
_CHANCE_TOLERANCE = 0.01  # Runs that lack a few items differ a little in their mean chance.


@dataclass(frozen=True)
class Flag:
    """A check's findings on the scores of one run that an answer shows."""

    run_id: int
    check_name: str
    is_warning: bool


def find_flags(connection: Connection, runs: Sequence[Run], tasks: Sequence[str]) -> list[Flag]:
    return run_query(Flag, connection, "warning_checks", runs=run_ids(list_members(runs)), tasks=list(tasks))


def list_warnings(flags: Iterable[Flag], runs: Sequence[Run]) -> dict[int, list[str]]:
    """Return the checks that warn of each run, or of any seed of an arm."""
    owners = {member.run_id: run.run_id for run in runs for member in run.members}
    checks = defaultdict(set)
    for flag in flags:
        if flag.is_warning:
            checks[owners[flag.run_id]].add(flag.check_name)
    return {run_id: sorted(names) for run_id, names in checks.items()}


def note_scores(
    benchmark: Benchmark,
    runs: Sequence[Run],
    scores: Iterable[Score],
    names: dict[int, str],
    flags: Sequence[Flag],
) -> list[Note]:
    """Return the notes on the scores that an answer shows. Every command gives these, so that they all agree."""
    members = list_members(runs)
    by_run: dict[int, list[Score]] = {run.run_id: [] for run in members}
    by_arm: dict[int, list[Score]] = defaultdict(list)
    for score in scores:
        for own in score.seed_scores or [score]:
            by_run[own.run_id].append(own)
        if score.seed_scores and not any(seed.is_partial for seed in score.seed_scores):
            by_arm[score.run_id].append(score)
    # What an arm lacks, or is warned of, is told of the run that is at fault.
    names = short_names(members) | names if any(len(run.members) > 1 for run in runs) else names
    return [
        *_note_flags(by_run, names, flags),
        *_note_partial_scores(benchmark, by_run | by_arm, names),
        *_note_small_gaps(benchmark, by_run, names),
        *_note_blanks(benchmark, by_run, names),
        *([] if needs_adjusting(runs) else _note_unlike_chances(benchmark, by_run, names)),
        *_note_cautions(benchmark, members, by_run, names),
    ]


def describe_gap(benchmark: Benchmark, score: Score) -> str:
    """Say what makes a score partial."""
    if score.lacking_tasks:
        return f"lacks {listed([benchmark.name_of(task) for task in benchmark.in_order(score.lacking_tasks)], most=4)}"
    return f"{percent(score.coverage or 0)} of the {benchmark.item_noun}s"


def _list_runs(texts: dict[int, str]) -> str:
    """Semicolons set the runs apart where their own texts are lists."""
    if len(texts) <= _MOST_RUNS_NAMED and any(" and " in text for text in texts.values()):
        return "; ".join(texts.values())
    return listed(list(texts.values()), most=_MOST_RUNS_NAMED)


def _without_composites(benchmark: Benchmark, scores: list[Score]) -> list[Score]:
    """Beside its tasks, a composite would count their gaps again."""
    return [score for score in scores if not benchmark.tasks[score.task].is_composite] or scores[:1]


def _note_flags(by_run: dict[int, list[Score]], names: dict[int, str], flags: Sequence[Flag]) -> list[Note]:
    """Give the warnings, and then the notes of the checks whose faults could change a close verdict."""
    flagged: dict[tuple[bool, Cause], dict[int, str]] = defaultdict(dict)
    for flag in (flag for flag in flags if flag.run_id in by_run):
        cause = find_cause(flag.check_name)
        # The notes on partial scores and on blanks say the same in more detail.
        if flag.is_warning:
            is_news = flag.check_name != "partial_coverage" or not any(each.is_partial for each in by_run[flag.run_id])
        else:
            is_news = flag.check_name != "unscored_items" and cause.can_change_a_verdict
        if is_news:
            flagged[not flag.is_warning, cause][flag.run_id] = names[flag.run_id]
    notes = []
    for (is_slight, cause), named in sorted(flagged.items()):
        verb = "notes" if is_slight else "warns of"
        text = f"`spatialiq check` {verb} {cause.check_name} in {_list_runs(named)}. {cause.meaning}"
        notes.append(Note("slight_fault" if is_slight else "warnings", text, list(named)))
    return notes


def _note_partial_scores(benchmark: Benchmark, by_run: dict[int, list[Score]], names: dict[int, str]) -> list[Note]:
    texts = {}
    for run_id, scores in by_run.items():
        gaps = {score.task: describe_gap(benchmark, score) for score in scores if score.is_partial}
        if len(gaps) == len(scores) and len(set(gaps.values())) == 1:
            texts[run_id] = f"{names[run_id]} ({gaps[scores[0].task]})"
        elif gaps:
            where = listed([f"{benchmark.name_of(task)} ({gap})" for task, gap in gaps.items()], most=4)
            texts[run_id] = f"{names[run_id]} on {where}"
    text = f"Partial, and so not comparable in accuracy with a complete run: {_list_runs(texts)}."
    return [Note("partial", text, list(texts))] if texts else []


def _note_small_gaps(benchmark: Benchmark, by_run: dict[int, list[Score]], names: dict[int, str]) -> list[Note]:
    """A few items are enough to change a close verdict, although they do not make a score partial."""
    texts = {}
    for run_id, scores in by_run.items():
        if gaps := [
            score.n_absent
            for score in _without_composites(benchmark, scores)
            if score.n_absent and not score.is_partial
        ]:
            texts[run_id] = f"{sum(gaps):,} in {names[run_id]}"
    text = f"Rows that other runs have are missing: {_list_runs(texts)}."
    return [Note("left_out", text, list(texts))] if texts else []


def _note_blanks(benchmark: Benchmark, by_run: dict[int, list[Score]], names: dict[int, str]) -> list[Note]:
    texts = {}
    for run_id, scores in by_run.items():
        counted = _without_composites(benchmark, scores)
        blanks = {score.task: n for score in counted if (n := score.n_blank_repeats or score.n_unscored)}
        if blanks:
            unit = " of the repeats" if any(score.n_blank_repeats for score in counted) else ""
            where = f" ({listed([benchmark.name_of(task) for task in blanks], most=3)})" if len(counted) > 1 else ""
            texts[run_id] = f"{sum(blanks.values()):,}{unit} in {names[run_id]}{where}"
    treatment = "count as wrong" if benchmark.unscored == "wrong" else "are left out, and not counted as wrong"
    return [Note("blanks", f"Blank scores {treatment}: {_list_runs(texts)}.", list(texts))] if texts else []


def _note_unlike_chances(benchmark: Benchmark, by_run: dict[int, list[Score]], names: dict[int, str]) -> list[Note]:
    by_task: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for score in (score for scores in by_run.values() for score in scores):
        if score.chance is not None:
            by_task[score.task].append((score.chance, score.run_id))
    for task, chances in by_task.items():
        (low, low_run), (high, high_run) = min(chances), max(chances)
        if high - low > _CHANCE_TOLERANCE:
            text = (
                f"The runs have different chance levels, and their scores are not adjusted for that: on "
                f"{benchmark.name_of(task)}, guessing scores {percent(high)} in {names[high_run]} and {percent(low)} "
                f"in {names[low_run]}. `analysis.accuracy` has the adjusted_accuracy."
            )
            return [Note("incomparable", text)]
    return []


def _note_cautions(
    benchmark: Benchmark, runs: Sequence[Run], by_run: dict[int, list[Score]], names: dict[int, str]
) -> list[Note]:
    cautioned: dict[str, dict[int, str]] = defaultdict(dict)
    for run in runs:
        tasks = {task for score in by_run[run.run_id] for task in (score.task, *score.scored_tasks)}
        for text in benchmark.find_cautions(run.modality, run.condition, tasks):
            cautioned[text][run.run_id] = names[run.run_id]
    return [
        Note("caution", f"Caution{'' if len(named) == len(runs) else f' on {_list_runs(named)}'}: {text}", list(named))
        for text, named in cautioned.items()
    ]
