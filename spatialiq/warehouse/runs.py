"""Runs, and how users name one: its model, then any of its tags after colons, then `@revision`; or `#run_id`.

A run's tags are its modality, its benchmark and the values of its condition.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.warehouse.engine import Connection, fetch_as

STEP_WORD = r"(?:global[-_])?(step|checkpoint|ckpt|iter|epoch)"


class RunIdentity(Protocol):
    @property
    def benchmark(self) -> str: ...
    @property
    def model(self) -> str: ...
    @property
    def modality(self) -> str: ...
    @property
    def condition(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Run:
    """One revision of a run: a row of `run_history`."""

    run_id: int
    benchmark: str
    model: str
    modality: str
    condition: dict[str, str]
    role: str
    revision: int
    n_items: int
    display_name: str
    base_model: str
    n_choices: int | None
    chance: float | None
    family: str
    step: int | None
    is_simulated: bool
    loaded_at: datetime
    is_current: bool
    seed: int | None
    recipe: str
    step_unit: str | None

    @property
    def members(self) -> "tuple[Run, ...]":
        """The stored runs that it stands for. A step of a recipe has one for each seed."""
        return (self,)


def all_revisions(connection: Connection) -> list[Run]:
    return fetch_as(Run, connection, "from core.run_history order by model, modality, condition, run_id")


def run_name(run: RunIdentity) -> str:
    """Return a name that no other run has. It leaves out the default benchmark, and on any other the modality text."""
    if run.benchmark == DEFAULT_BENCHMARK:
        return f"{run.model}:{run.modality}"
    modality = [] if run.modality == "text" else [run.modality]
    return ":".join([run.model, run.benchmark, *modality, *condition_tags(run)])


def condition_tags(run: RunIdentity) -> list[str]:
    return [condition_tag(key, value) for key, value in sorted(run.condition.items())]


def condition_tag(key: str, value: str) -> str:
    """A limit is a bare number, which would say nothing without its key."""
    return f"{key}={value}" if key == "limit" else value


def is_named_by_model(run: RunIdentity) -> bool:
    """Say whether the model's id alone means this run, whichever others the model has."""
    return (run.benchmark, run.modality) == (DEFAULT_BENCHMARK, "text")


def find_run(connection: Connection, name: str, benchmark: str | None = None) -> Run:
    """Return the revision that a name means. A model's exact id wins over any splitting of the name."""
    history = sorted(
        (run for run in all_revisions(connection) if benchmark in (None, run.benchmark)), key=lambda run: run.run_id
    )
    return pick_run(name, match_revisions(history, name), history, benchmark)


def pick_run(name: str, matches: list[Run], known: list[Run], benchmark: str | None) -> Run:
    """Return the one match of a name. If there is none, the refusal suggests one of the known runs."""
    if not matches:
        among = f" of {benchmark}" if benchmark else ""
        raise SpatialIQError(f"No run{among} is named {quote(name)}.{_hint(name, known)}")
    if len(matches) > 1:
        names = listed([run_name(run) for run in matches], "or")
        flag = ", or add --benchmark" if len({run.benchmark for run in matches}) > 1 else ""
        raise SpatialIQError(f"{quote(name)} could be {names}. Say which{flag}.")
    return matches[0]


def match_revisions(history: list[Run], name: str) -> list[Run]:
    """Return the revisions that a name could mean."""
    if not isinstance(name, str):
        raise SpatialIQError(f"A run is named by text, not by {name!r}. A run_id is written like '#31'.")
    matches = match_by_model([run for run in history if run.is_current], name)
    if not matches and re.fullmatch(r"#[0-9]+", name):
        matches = [run for run in history if f"#{run.run_id}" == name]
    if not matches and (parts := re.fullmatch(r"(.+)@([0-9]+)", name)):
        matches = [run for run in match_by_model(history, parts[1]) if str(run.revision) == parts[2]]
    return matches


def match_by_model(runs: list[Run], name: str) -> list[Run]:
    found = [run for run in runs if run.model == name] or [run for run in runs if _has_tags(run, name)]
    found = [run for run in found if run.benchmark == DEFAULT_BENCHMARK] or found
    # A run that the others only add tags to could not be named otherwise.
    plainest = [run for run in found if all(_tags(run) - {"text"} <= _tags(other) for other in found)]
    return [run for run in found if is_named_by_model(run)] or plainest or found


def _tags(run: Run) -> set[str]:
    return {run.benchmark, run.modality, *condition_tags(run), *run.condition.values()}


def _has_tags(run: Run, name: str) -> bool:
    tags = name.removeprefix(f"{run.model}:")
    return tags != name and set(tags.split(":")) <= {part for tag in _tags(run) for part in tag.split(":")}


def _hint(name: str, history: list[Run]) -> str:
    runs, bare = [run for run in history if run.members == (run,)], re.sub(r"@[0-9]+$", "", name)
    if revisions := match_by_model(runs, bare):
        latest = max(revisions, key=lambda run: run.revision)
        state = "has" if any(run.is_current for run in revisions) else "was removed, and had"
        return f" {run_name(latest)} {state} {count(latest.revision, 'revision')}: try {run_name(latest)}@1."
    if seeds := [run.model for run in runs if run.is_current and run.recipe == bare]:
        return f" It is a recipe, whose runs are {listed(list(dict.fromkeys(seeds)), most=4)}."
    if name.isdecimal():
        return f" For a run_id, write '#{name}'."
    known = [run_name(run) if ":" in name else run.model for run in history if run.is_current]
    by_lower_case = {each.casefold(): each for each in known}
    if name.casefold() in by_lower_case:
        return f" Did you mean {by_lower_case[name.casefold()]}?"
    return suggest(name, by_lower_case.values()) or " `spatialiq runs` lists them."
