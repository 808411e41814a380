"""Which runs or recipes a leaderboard, or a figure like one, is of: those named, or else a group."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.queries.recipes import group_into_arms, load_recipes, require_usable
from spatialiq.queries.result import Note
from spatialiq.queries.runs import (
    benchmark_runs,
    full_name,
    group_runs,
    list_default_arms,
    load_common_benchmark,
    note_other_benchmarks,
    reading_runs,
)
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_MOST_RUNS_NAMED = 12


@contextmanager
def reading_board_runs(
    warehouse: Path, names: Sequence[str], group: str | None, benchmark: str | None, *, by_recipe: bool = False
) -> Iterator[tuple[Connection, list[Run], list[Note]]]:
    """Yield a connection, the runs and arms, and notes on any that a default left out."""
    if names and group:
        raise SpatialIQError("Name a group or some runs, not both.")
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        if names:
            runs = group_into_arms(load_recipes(connection), runs) if by_recipe else runs
            require_usable(runs)
            yield connection, runs, []
            return
        members, notes = _choose_group(connection, benchmark_runs(connection, benchmark), group)
        notes += [] if benchmark else note_other_benchmarks(connection, members[0].benchmark)
        if by_recipe:
            members, unusable = list_default_arms(load_recipes(connection), members)
            if not members:
                raise SpatialIQError(" ".join(["No recipe can be ranked.", *(note.text for note in unusable)]))
            notes += unusable
        yield connection, members, notes


def _choose_group(connection: Connection, runs: list[Run], group: str | None) -> tuple[list[Run], list[Note]]:
    """Return the group's runs. If it is the default one, also return a note on the runs that it leaves out."""
    groups = group_runs(connection, load_common_benchmark(connection, runs), runs) | {"all": runs}
    name = next(iter(groups)) if group is None else group
    if name not in groups:
        raise SpatialIQError(
            f"There is no group {quote(name)}: choose from {', '.join(groups)}.{suggest(name, groups)}"
        )
    others = listed([each for each, members in groups.items() if members and each != name], "or")
    if not groups[name]:
        raise SpatialIQError(f"The group {name} has no runs. Choose {others} with --group, or name runs.")
    return groups[name], _note_other_groups(groups, name) if group is None else []


def _note_other_groups(groups: dict[str, list[Run]], shown: str) -> list[Note]:
    """Name each run that is left out, under the first group that would show it."""
    left_out = {run.run_id: full_name(run) for run in groups["all"] if run not in groups[shown]}
    waiting, parts = dict(left_out), []
    for name, members in groups.items():
        if named := [waiting.pop(run.run_id) for run in members if run.run_id in waiting]:
            parts.append(f"--group {name} has {listed(named, most=_MOST_RUNS_NAMED)}")
    text = (
        f"Left out, since this is the {shown} group: {count(len(left_out), 'run')}. "
        f"--group all shows every run; {'; '.join(parts)}."
    )
    return [Note("left_out", text, list(left_out))] if left_out else []
