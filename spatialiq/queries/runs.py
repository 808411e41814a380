"""Choosing the runs that a query is about, and naming them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, natural, quote, suggest
from spatialiq.queries.recipes import Arm, Recipe, find_fault, list_members
from spatialiq.queries.result import Note, run_query
from spatialiq.queries.run_names import RunNames
from spatialiq.warehouse import store
from spatialiq.warehouse.benchmarks import load_benchmark
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import (
    Run,
    all_revisions,
    condition_tag,
    is_named_by_model,
    run_name,
)


@dataclass(frozen=True)
class _Member:
    benchmark: str
    group_name: str
    run_id: int


@contextmanager
def reading_runs(
    warehouse: Path, names: Sequence[str], benchmark: str | None = None
) -> Iterator[tuple[Connection, list[Run]]]:
    """Yield a connection and the named runs and arms, each once. Even past revisions appear in its views."""
    with store.reading(warehouse) as connection:
        known = RunNames(connection)
        if benchmark is not None and names:
            require_loaded(benchmark, known.history)
        for name in names:
            if not known.match(name, benchmark):
                known.find(name, benchmark)  # A misspelt name is refused first, since it can make the others ambiguous.
        named = [known.find(name, benchmark) for name in names]
        runs = list({run.run_id: run for run in named}.values())
        if all(run.is_current for run in runs):
            yield connection, runs
            return
    with store.with_revisions(warehouse, run_ids(list_members(runs))) as connection:
        yield connection, runs


def list_default_arms(recipes: Sequence[Recipe], runs: Sequence[Run]) -> tuple[list[Run], list[Note]]:
    """Return what each recipe of these runs means by its bare name, and notes on those that can mean nothing."""
    wanted = set(run_ids(runs))
    defaults = [recipe.default for recipe in recipes if wanted.intersection(run_ids(recipe.default.members))]
    usable = sorted((run for run in defaults if not find_fault(run)), key=lambda run: natural(run.model))
    notes = [Note("left_out", f"Left out. {fault}") for run in defaults if (fault := find_fault(run))]
    # A run may have its recipe's very name, and then the recipe goes by its step.
    taken = {(run.benchmark, run.model) for run in usable if not isinstance(run, Arm)}
    by_step = {arm.run_id: arm for recipe in recipes for arm in recipe.arms}
    return [
        by_step[run.run_id] if isinstance(run, Arm) and (run.benchmark, run.model) in taken else run for run in usable
    ], notes


def infer_benchmark(warehouse: Path, names: Sequence[str], tasks: Sequence[str]) -> str | None:
    """Return the benchmark that has all these runs and tasks, if several are loaded and only one does."""
    with store.reading(warehouse) as connection:
        known = RunNames(connection)
        loaded = {run.benchmark for run in known.history if run.is_current}
        if len(loaded) < 2:
            return None
        fitting = [
            benchmark
            for benchmark in loaded
            if all(known.match(name, benchmark) for name in names)
            and all(map(load_benchmark(connection, benchmark).match_task, tasks))
        ]
    return fitting[0] if len(fitting) == 1 else None


def current_runs(connection: Connection) -> list[Run]:
    runs = [run for run in all_revisions(connection) if run.is_current]
    if not runs:
        raise SpatialIQError("The warehouse has no runs. Load some with `spatialiq ingest`.")
    return runs


def benchmark_runs(connection: Connection, benchmark: str | None) -> list[Run]:
    """Return a benchmark's current runs. If none is named, take the default one, or else the only one loaded."""
    runs = current_runs(connection)
    loaded = sorted({run.benchmark for run in runs})
    if benchmark is None and DEFAULT_BENCHMARK not in loaded and len(loaded) > 1:
        raise SpatialIQError(f"Several benchmarks are loaded. Choose {listed(loaded, 'or')} with --benchmark.")
    benchmark = benchmark or (DEFAULT_BENCHMARK if DEFAULT_BENCHMARK in loaded else loaded[0])
    require_loaded(benchmark, runs)
    return [run for run in runs if run.benchmark == benchmark]


def note_other_benchmarks(connection: Connection, shown: str) -> list[Note]:
    """Return a note for an answer that took one benchmark by default, if others are loaded."""
    others = Counter(run.benchmark for run in current_runs(connection) if run.benchmark != shown)
    parts = [f"{count(n, 'run')} of {name}" for name, n in sorted(others.items())]
    return [Note("left_out", f"Left out: {listed(parts)}. Choose a benchmark with --benchmark.")] if others else []


def load_common_benchmark(connection: Connection, runs: Sequence[Run]) -> Benchmark:
    names = sorted({run.benchmark for run in runs})
    if len(names) > 1:
        raise SpatialIQError(f"These runs are of {listed(names)}, which share no items. Choose with --benchmark.")
    return load_benchmark(connection, names[0])


def group_runs(connection: Connection, benchmark: Benchmark, runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Return those of the runs that are in each of the benchmark's listed groups."""
    members = set(run_query(_Member, connection, "group_members"))
    return {
        group.group: [run for run in runs if _Member(benchmark.name, group.group, run.run_id) in members]
        for group in benchmark.listed_groups
    }


def run_ids(runs: Sequence[Run]) -> list[int]:
    return [run.run_id for run in runs]


def short_names(runs: Sequence[Run]) -> dict[int, str]:
    """Return the shortest names that tell these runs apart. A past revision always shows its number."""
    has_modalities = len({run.modality for run in runs}) > 1
    keys = sorted({key for run in runs for key in run.condition})
    telling = [key for key in keys if len({run.condition.get(key) for run in runs}) > 1]

    def name_with_tags(run: Run) -> str:
        modality = [run.modality] if has_modalities else []
        tags = [condition_tag(key, run.condition[key]) for key in telling if key in run.condition]
        return ":".join([run.model, *modality, *tags])

    names = [name_with_tags(run) for run in runs]
    times_used = Counter(names)

    def tell_apart(run: Run, name: str) -> str:
        if times_used[name] == 1 and run.is_current:
            return name
        return f"{name} ({count(len(run.runs), 'seed')})" if isinstance(run, Arm) else f"{name}@{run.revision}"

    return {run.run_id: tell_apart(run, name) for run, name in zip(runs, names, strict=True)}


def full_name(run: Run) -> str:
    """Return the run's name as a user would type it, whichever other runs are loaded."""
    name = run.model if is_named_by_model(run) else run_name(run)
    return name if run.is_current else f"{name}@{run.revision}"


def display_as(run: Run, name: str) -> str:
    """Return one of the run's names with its display name in the place of its model's id."""
    return run.display_name + name.removeprefix(run.model) if name.startswith(run.model) else run.display_name


def names_in_sentences(runs: Sequence[Run]) -> dict[int, str]:
    """Name runs of one benchmark. The default benchmark's full names are short enough, and can be typed as they are."""
    if runs[0].benchmark == DEFAULT_BENCHMARK:
        return {run.run_id: full_name(run) for run in runs}
    return short_names(runs)


def heading(benchmark: Benchmark, task: str) -> str:
    """Return the task's name, after its benchmark's unless that is the default."""
    name = benchmark.name_of(task)
    return name if benchmark.name == DEFAULT_BENCHMARK else f"{benchmark.title}, {name}"


def choose_human(run: Run, humans: list[Run]) -> Run | None:
    """Return the human to show beside a run: of the same modality, and if possible with as many choices."""
    alike = [human for human in humans if human.modality == run.modality and human.model != run.model]
    return max(alike, key=lambda human: (human.n_choices == run.n_choices, human.n_items), default=None)


def needs_adjusting(runs: Sequence[Run]) -> bool:
    """Say whether guessing would favour some of the runs over others."""
    return len({run.n_choices for run in runs}) > 1


def any_simulated(runs: Sequence[Run]) -> bool:
    return any(run.is_simulated for run in runs)


def require_loaded(benchmark: str, runs: Sequence[Run]) -> None:
    loaded = sorted({run.benchmark for run in runs})
    if benchmark not in loaded:
        hint = suggest(benchmark, loaded)
        raise SpatialIQError(f"No run of {quote(benchmark)} is loaded, only of {listed(loaded) or 'nothing'}.{hint}")
