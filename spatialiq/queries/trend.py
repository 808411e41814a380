"""`trend`: a family's accuracy by training step, and each step against the one before."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, natural, quote, suggest
from spatialiq.queries import caveats, trend_verdicts
from spatialiq.queries.lines import Line, follow_lines
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.result import Note, Result
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    full_name,
    heading,
    load_common_benchmark,
    names_in_sentences,
    note_other_benchmarks,
)
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.queries.scores import rank_scores
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.runs import Run, condition_tags

_COLUMNS = """
family step model modality task n n_clusters accuracy se ci_low ci_high
previous_step n_shared difference difference_se difference_ci_low difference_ci_high p p_holm fixed broken
coverage is_partial baseline n_choices run_id condition n_unscored n_tests
"""
# The public column for each field of a step's paired test.
_CHANGE_COLUMNS = {name: f"difference_{name}" for name in ("se", "ci_low", "ci_high")}
_CHANGE_COLUMNS |= {name: name for name in ("difference", "p", "p_holm", "fixed", "broken", "n_tests")}
_HOW_TO_GIVE_STEPS = "End each model id like -step500, or set family and step with ingest's flags or in runs.toml."


@dataclass(frozen=True, kw_only=True)
class Trend(Result):
    benchmark: Benchmark
    lines: list[Line]

    def to_table(self) -> Table:
        records = (
            vars(each.run)
            | vars(each.score)
            | {"previous_step": each.previous.step if each.previous else None, "n_shared": each.n_shared}
            | {column: getattr(each.change, name, None) for name, column in _CHANGE_COLUMNS.items()}
            for line in self.lines
            for each in line.checkpoints
        )
        return Table.from_records(records, _COLUMNS.split())


def trend(
    warehouse: Path, family: str | None = None, task: str | None = None, benchmark_name: str | None = None
) -> Trend:
    with store.reading(warehouse) as connection:
        runs, stepless = _choose_runs(benchmark_runs(connection, benchmark_name), family)
        benchmark = load_common_benchmark(connection, runs)
        task = benchmark.headline if task is None else benchmark.find_task(task)
        members = {name: list(same_line) for name, same_line in groupby(runs, _name_series)}
        scores = [score for line in members.values() for score in rank_scores(connection, line, [task])]
        if not scores:
            raise SpatialIQError(
                f"None of these checkpoints has a score on {benchmark.name_of(task)} ({task}). Try another --task."
            )
        pairing = Pairing(connection, benchmark, scores)
        lines = follow_lines(connection, members, scores, pairing)
        flags = find_flags(connection, runs, [task])
        other_benchmarks = [] if benchmark_name else note_other_benchmarks(connection, benchmark.name)
    names = names_in_sentences(runs)
    return Trend(
        title=f"{heading(benchmark, task)} by training step",
        verdict=trend_verdicts.judge_lines(lines),
        notes=[
            *note_scores(benchmark, runs, scores, names, flags),
            *_note_stepless(stepless),
            *_note_gaps(runs, lines, pairing, names),
            *caveats.note_few_clusters(benchmark, [score.n_clusters for score in scores]),
            *other_benchmarks,
            *trend_verdicts.note_falls(lines),
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        lines=lines,
    )


def _name_series(run: Run) -> str:
    """Only runs that were asked alike belong on one line."""
    modality = [] if run.modality == "text" else [run.modality]
    choices = [f"{run.n_choices} choices"] if run.n_choices else []
    tags = [*modality, *choices, *condition_tags(run)]
    return f"{run.family} ({', '.join(tags)})" if tags else run.family


def _choose_runs(current: list[Run], family: str | None) -> tuple[list[Run], list[Run]]:
    """Return the runs of the family, or of every family that has steps: those with a step, and those without."""
    families = sorted({run.family for run in current if run.step is not None})
    if not families:
        raise SpatialIQError(f"No run has a training step. {_HOW_TO_GIVE_STEPS}")
    if family is not None and family not in families:
        raise SpatialIQError(
            f"No run with a training step is in the family {quote(family)}. "
            f"There {'is' if len(families) == 1 else 'are'} {listed(families)}.{suggest(family, families)}"
        )
    runs = [run for run in current if run.family in (families if family is None else [family])]
    runs.sort(key=lambda run: (natural(_name_series(run)), _name_series(run), run.step or 0))
    return [run for run in runs if run.step is not None], [run for run in runs if run.step is None]


def _note_stepless(runs: list[Run]) -> list[Note]:
    text = f"Left out, with no step: {listed([full_name(run) for run in runs])}. A base model can be given step 0."
    return [Note("left_out", text, [run.run_id for run in runs])] if runs else []


def _note_gaps(runs: list[Run], lines: list[Line], pairing: Pairing, names: dict[int, str]) -> list[Note]:
    checkpoints = [each for line in lines for each in line.checkpoints]
    shown = {each.run.run_id for each in checkpoints}
    unscored = {run.run_id: full_name(run) for run in runs if run.run_id not in shown}
    steps = [(each.previous.run_id, each.run.run_id) for each in checkpoints if each.previous]
    sharing_a_step = {
        each.run.run_id: each.run.model
        for line in lines
        for each in line.checkpoints
        if sum(other.run.step == each.run.step for other in line.checkpoints) > 1
    }
    return [
        *caveats.note_runs("left_out", "Left out, with no score on this task", unscored),
        *pairing.note_untested(steps, (each.change.pair for each in checkpoints if each.change), names),
        *caveats.note_runs("untested", "Sharing a step, and so each tested against the step before", sharing_a_step),
    ]
