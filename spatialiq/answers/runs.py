"""Choosing the runs that a question is about, and naming them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.table import Record
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.run_names import find_run


@contextmanager
def reading_runs(warehouse: Path, names: Sequence[str]) -> Iterator[tuple[Connection, list[Record]]]:
    """The named runs, each once, and a connection in whose views they appear, even if they are past revisions."""
    with store.reading(warehouse) as connection:
        runs = list({run["run_id"]: run for run in (find_run(connection, name) for name in names)}.values())
        if all(run["is_current"] for run in runs):
            yield connection, runs
            return
    with store.supposing_current(warehouse, [run["run_id"] for run in runs]) as connection:
        yield connection, runs


def short_names(runs: Sequence[Record]) -> dict[int, str]:
    """The shortest names that tell these runs apart. A past revision always shows its number."""
    is_mixed = len({run["modality"] for run in runs}) > 1
    revisions = Counter((run["model"], run["modality"]) for run in runs)
    return {
        run["run_id"]: run["model"]
        + (f":{run['modality']}" if is_mixed else "")
        + (f"@{run['revision']}" if revisions[run["model"], run["modality"]] > 1 or not run["is_current"] else "")
        for run in runs
    }


def full_name(run: Record) -> str:
    """The run as a user would type it."""
    modality = "" if run["modality"] == "text" else f":{run['modality']}"
    return f"{run['model']}{modality}{'' if run['is_current'] else '@' + str(run['revision'])}"


def needs_adjusting(runs: Sequence[Record]) -> bool:
    """Whether guessing would favour some of the runs over others."""
    return len({run["n_choices"] for run in runs}) > 1


def any_simulated(runs: Sequence[Record]) -> bool:
    return any(run["is_simulated"] for run in runs)


def current_runs(connection: Connection) -> list[Record]:
    runs = fetch(connection, "from core.run_history where is_current order by model, modality").records()
    if not runs:
        raise SpatialIQError("The warehouse has no runs. Load some with `spatialiq ingest`.")
    return runs
