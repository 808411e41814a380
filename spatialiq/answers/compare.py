"""`compare`: two runs on the items that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.answers import cautions, verdicts
from spatialiq.answers.answer import Answer, ask
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.differences import differences
from spatialiq.answers.runs import any_simulated, full_name, needs_adjusting, one_benchmark, reading_runs, short_names
from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch

_COLUMNS = "task n n_clusters accuracy_a accuracy_b difference se ci_low ci_high p p_holm fixed broken detectable"
_LAST_COLUMNS = "chance_adjusted raw_accuracy_a raw_accuracy_b"
_ITEM_COLUMNS = "item task answer_a answer_b truth score_a score_b truth_a truth_b"
_DIRECTIONS = {"fixed": 1, "broken": -1}
_SMALLEST_TARGET = 1e-6


def compare(
    warehouse: Path,
    a: str,
    b: str,
    *,
    tasks: Sequence[str] = (),
    by: str | None = None,
    list_items: str | None = None,
    detect: float | None = None,
    benchmark: str | None = None,
) -> Answer:
    check_options(by, list_items, detect)
    with reading_runs(warehouse, [a, b], benchmark) as (connection, runs):
        if len(runs) == 1:
            raise SpatialIQError(
                f"{quote(a)} and {quote(b)} are the same run. An earlier revision is named like {runs[0]['model']}@1."
            )
        pair = _Pair.of(connection, *runs)
        if list_items:
            return pair.changed_items(pair.shared(tasks or [pair.headline]), list_items)
        return pair.differences(pair.shared(tasks) if tasks else pair.usual_tasks, by, detect, is_whole=not tasks)


def check_options(by: str | None, list_items: str | None, detect: float | None) -> None:
    if list_items not in (None, *_DIRECTIONS):
        raise SpatialIQError(f"The items to list are fixed or broken, not {list_items!r}.")
    if list_items and (by is not None or detect is not None):
        raise SpatialIQError("--list prints items, so it does not go with --by or --detect.")
    if detect is not None and not _SMALLEST_TARGET <= detect < 1:
        raise SpatialIQError(f"--detect takes a fraction, such as 0.02 for two points, not {detect:g}.")


@dataclass(frozen=True)
class _Pair:
    connection: Connection
    runs: list[Record]
    benchmark: Benchmark
    overlap: dict[str | None, Record]  # By task, and under None for the files' items.

    @classmethod
    def of(cls, connection: Connection, a: Record, b: Record) -> "_Pair":
        benchmark = Benchmark.named(connection, one_benchmark([a, b]))
        found = ask(connection, "overlap", a=a["run_id"], b=b["run_id"], benchmark=benchmark.key)
        overlap = {row["task"]: row for row in found}
        pair = cls(connection, [a, b], benchmark, overlap)
        both, item = " and ".join(pair.names), pair.benchmark.item_noun
        if not overlap[None]["n_shared"]:
            reasons = cautions.of_scoring(benchmark, [a, b])
            raise SpatialIQError(" ".join([f"{both} share no {item}, so they cannot be compared.", *reasons]))
        if not pair.shared_tasks:
            raise SpatialIQError(f"{both} have no task on which both are scored for the same {item}.")
        return pair

    @property
    def ids(self) -> tuple[int, int]:
        return self.runs[0]["run_id"], self.runs[1]["run_id"]

    @property
    def names(self) -> list[str]:
        a, b = self.runs
        return (
            list(short_names(self.runs).values())
            if a["model"] == b["model"] or a["benchmark"] != DEFAULT_BENCHMARK
            else [full_name(a), full_name(b)]
        )

    @property
    def shared_tasks(self) -> list[str]:
        return self.benchmark.in_order(task for task, row in self.overlap.items() if task and row["n_shared"])

    @property
    def usual_tasks(self) -> list[str]:
        """Other composites repeat their tasks' evidence, and would only harshen the correction."""
        return [task for task in self.shared_tasks if task == self.headline or not self._is_composite(task)]

    def _is_composite(self, task: str) -> bool:
        return bool(self.benchmark.tasks[task]["is_composite"])

    @property
    def headline(self) -> str:
        return (
            self.benchmark.headline_task if self.benchmark.headline_task in self.shared_tasks else self.shared_tasks[0]
        )

    def shared(self, given: Sequence[str]) -> list[str]:
        tasks = self.benchmark.in_order(map(self.benchmark.find_task, given))
        if unshared := [task for task in tasks if task not in self.shared_tasks]:
            raise SpatialIQError(
                f"{' and '.join(self.names)} have no scores in common on {listed(unshared, 'or')}. "
                f"They share {listed(self.shared_tasks)}."
            )
        return tasks

    def differences(self, tasks: list[str], by: str | None, detect: float | None, *, is_whole: bool) -> Answer:
        adjust = needs_adjusting(self.runs)
        factor = None if by is None else _factor(self.connection, by, self.benchmark)
        rows = differences(
            self.connection, self.benchmark.key, [self.ids], tasks, adjust=adjust, factor=factor, detect=detect
        )
        rows = [self.overlap[row["task"]] | row | {"factor": by, "chance_adjusted": adjust} for row in rows]
        columns = _COLUMNS.split() + (["clusters_needed"] if detect else [])
        columns += (["factor", "level"] if by else ["n_only_a", "n_only_b"]) + _LAST_COLUMNS.split()
        notes = [
            *([cautions.of_adjusting(self.runs)] if adjust else []),
            *self._left_out(tasks, is_whole=is_whole),
            *cautions.of_few_clusters(self.benchmark, [row["n_clusters"] for row in rows]),
        ]
        notes += cautions.of_thin_evidence(self.benchmark, rows)
        if any(row["se"] is None and row["n_clusters"] > 1 for row in rows):
            notes.append(f"Where every {self.benchmark.cluster_noun} shows the same difference, there is no interval.")
        verdict = (verdicts.of_split if by else verdicts.of_tasks)(rows, self.names[0], self.names[1], self.benchmark)
        answer = self._answer(Table.of(rows, columns), verdict, notes, tasks)
        return replace(answer, title=f"{answer.title}, by {by}") if by else answer

    def changed_items(self, tasks: list[str], kind: str) -> Answer:
        a, b = self.ids
        rows = ask(self.connection, "changed_items", a=a, b=b, tasks=tasks, direction=_DIRECTIONS[kind])
        verdict = (
            f"Against {self.names[0]}, {self.names[1]} has {kind} "
            f"{count(len(rows), 'answer') if rows else 'no answer'} to "
            f"{listed([self.benchmark.name_of(task) for task in tasks])}."
        )
        return self._answer(Table.of(rows, _ITEM_COLUMNS.split()), verdict, self._left_out(tasks), tasks)

    def _answer(self, table: Table, verdict: str, notes: list[str], tasks: list[str]) -> Answer:
        warnings = cautions.warnings_on(self.connection, self.runs, tasks)
        return Answer(
            title=f"A = {self.names[0]}, B = {self.names[1]}",
            table=table,
            verdict=verdict,
            notes=[
                *cautions.of_scoring(self.benchmark, self.runs, is_paired=True),
                *notes,
                *cautions.of_warnings(self.runs, warnings),
                *cautions.of_simulation(self.runs),
            ],
            benchmark=self.benchmark,
            is_simulated=any_simulated(self.runs),
        )

    def _left_out(self, tasks: list[str], *, is_whole: bool = False) -> list[str]:
        files, parts = self.overlap[None], []
        for name, side in zip(self.names, ("n_only_a", "n_only_b"), strict=True):
            if files[side]:
                parts.append(f"{self.benchmark.items(files[side])} that only {name} has")
        if blank := [task for task in tasks if self.overlap[task]["n_blank"] and not self._is_composite(task)]:
            most = max(self.overlap[task]["n_blank"] for task in blank)
            where = listed([self.benchmark.name_of(task) for task in blank], most=3)
            parts.append(
                f"{'up to ' * (len(blank) > 1 and most > 1)}{self.benchmark.items(most)} with a blank score on {where}"
            )
        unshared = self.benchmark.in_order(
            task for task in self.overlap if task and task not in self.shared_tasks and not self._is_composite(task)
        )
        if unshared and is_whole:
            parts.append(f"{listed([self.benchmark.name_of(task) for task in unshared])}, not scored in both")
        return [f"Left out: {'; '.join(parts)}."] if parts else []


def _factor(connection: Connection, given: str, benchmark: Benchmark) -> str:
    """The name in `derived.scene_levels`: a difficulty factor's bins, or else a scene column's exact values."""
    if benchmark.key != DEFAULT_BENCHMARK:
        raise SpatialIQError(f"--by splits Spatial-IQ's scenes, and {benchmark.title} has none.")
    binned = [name for (name,) in fetch(connection, "select factor from seeds.factors").rows]
    columns = [name for name in fetch(connection, "from core.scenes limit 0").columns if name != "item"]
    if given in binned:
        return given
    if (column := given.removeprefix("scenes.")) in columns:
        return f"scenes.{column}"
    raise SpatialIQError(
        f"There is no factor {quote(given)}: choose from {', '.join(columns)}.{suggest(given, columns)}"
    )
