"""Choosing the runs that a question is about, and naming them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, suggest
from spatialiq.table import Record
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.run_names import find_run, run_name


@contextmanager
def reading_runs(
    warehouse: Path, names: Sequence[str], benchmark: str | None = None
) -> Iterator[tuple[Connection, list[Record]]]:
    """The named runs, each once, and a connection in whose views they appear, even if they are past revisions."""
    with store.reading(warehouse) as connection:
        if benchmark is not None and names:
            _check_known(connection, benchmark)
        runs = list({run["run_id"]: run for run in (find_run(connection, name, benchmark) for name in names)}.values())
        if all(run["is_current"] for run in runs):
            yield connection, runs
            return
    with store.with_revisions(warehouse, [run["run_id"] for run in runs]) as connection:
        yield connection, runs


def short_names(runs: Sequence[Record]) -> dict[int, str]:
    """The shortest names that tell these runs apart. A past revision always shows its number."""
    facts = {run["run_id"]: {"": run["modality"], **dict(sorted(run["condition"].items()))} for run in runs}
    keys = {key for each in facts.values() for key in each}
    telling = {key for key in keys if len({each.get(key) for each in facts.values()}) > 1}
    names = {
        run["run_id"]: ":".join([run["model"], *(tag for key, tag in facts[run["run_id"]].items() if key in telling)])
        for run in runs
    }
    times_used = Counter(names.values())
    return {
        run["run_id"]: name + f"@{run['revision']}" * (times_used[name] > 1 or not run["is_current"])
        for run in runs
        if (name := names[run["run_id"]])
    }


def full_name(run: Record) -> str:
    """The run as a user would type it."""
    is_usual = (run["benchmark"], run["modality"]) == (DEFAULT_BENCHMARK, "text")
    return str(run["model"] if is_usual else run_name(run)) + f"@{run['revision']}" * (not run["is_current"])


def of_benchmark(connection: Connection, benchmark: str | None) -> list[Record]:
    """Its current runs. Unnamed, it is Spatial-IQ, or else the only one that is loaded."""
    runs = current_runs(connection)
    loaded = sorted({run["benchmark"] for run in runs})
    if benchmark is None and DEFAULT_BENCHMARK not in loaded and len(loaded) > 1:
        raise SpatialIQError(f"Choose {listed(loaded, 'or')} with --benchmark.")
    benchmark = benchmark or (DEFAULT_BENCHMARK if DEFAULT_BENCHMARK in loaded else loaded[0])
    if benchmark not in loaded:
        raise _not_loaded(benchmark, loaded)
    return [run for run in runs if run["benchmark"] == benchmark]


def one_benchmark(runs: Sequence[Record]) -> str:
    benchmarks = sorted({run["benchmark"] for run in runs})
    if len(benchmarks) > 1:
        raise SpatialIQError(f"These runs are of {listed(benchmarks)}, which share no items. Choose with --benchmark.")
    return str(benchmarks[0])


def _check_known(connection: Connection, benchmark: str) -> None:
    known = [name for (name,) in fetch(connection, "select distinct benchmark from raw.runs order by all").rows]
    if benchmark not in known:
        raise _not_loaded(benchmark, known)


def _not_loaded(benchmark: str, loaded: list[str]) -> SpatialIQError:
    return SpatialIQError(
        f"No run of {quote(benchmark)} is loaded, only of {listed(loaded) or 'nothing'}.{suggest(benchmark, loaded)}"
    )


def needs_adjusting(runs: Sequence[Record]) -> bool:
    """Whether guessing would favour some of the runs over others."""
    return len({run["n_choices"] for run in runs}) > 1


def any_simulated(runs: Sequence[Record]) -> bool:
    return any(run["is_simulated"] for run in runs)


def current_runs(connection: Connection) -> list[Record]:
    runs = fetch(connection, "from core.run_history where is_current order by model, modality, condition").records()
    if not runs:
        raise SpatialIQError("The warehouse has no runs. Load some with `spatialiq ingest`.")
    return runs
