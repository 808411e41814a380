"""How users name a run: its model, then any of its tags after colons, then `@revision`; or `#run_id`.

A run's tags are its modality, its benchmark and the values of its condition.
"""

import re
from collections.abc import Mapping
from typing import Any

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch


def run_name(run: Mapping[str, Any]) -> str:
    """Enough to tell it from any other. Spatial-IQ goes without saying, and elsewhere so does the modality `text`."""
    if run["benchmark"] == DEFAULT_BENCHMARK:
        return f"{run['model']}:{run['modality']}"
    modality = [] if run["modality"] == "text" else [run["modality"]]
    return ":".join([run["model"], run["benchmark"], *modality, *condition_tags(run)])


def condition_tags(run: Mapping[str, Any]) -> list[str]:
    return [value for _, value in sorted(run["condition"].items())]


def find_run(connection: Connection, name: str, benchmark: str | None = None) -> Record:
    """The row of `run_history` that a name means. A model's exact name wins over any splitting."""
    if not isinstance(name, str):
        raise SpatialIQError(f"A run is named by text, not by {name!r}. A run_id is written like '#31'.")
    history = fetch(connection, "from main.run_history order by run_id").records()
    history = [run for run in history if benchmark in (None, run["benchmark"])]
    matches = _named([run for run in history if run["is_current"]], name)
    if not matches and re.fullmatch(r"#[0-9]+", name):
        matches = [run for run in history if f"#{run['run_id']}" == name]
    if not matches and (parts := re.fullmatch(r"(.+)@([0-9]+)", name)):
        matches = [run for run in _named(history, parts[1]) if str(run["revision"]) == parts[2]]
    if not matches:
        raise SpatialIQError(
            f"No run{f' of {benchmark}' * bool(benchmark)} is named {quote(name)}.{_hint(name, history)}"
        )
    if len(matches) > 1:
        raise SpatialIQError(f"{quote(name)} could be {listed([run_name(run) for run in matches], 'or')}. Say which.")
    return matches[0]


def _named(runs: list[Record], name: str) -> list[Record]:
    found = [run for run in runs if run["model"] == name] or [run for run in runs if _has_tags(run, name)]
    found = [run for run in found if run["benchmark"] == DEFAULT_BENCHMARK] or found
    usual = [run for run in found if (run["benchmark"], run["modality"]) == (DEFAULT_BENCHMARK, "text")]
    # A run that the others only add tags to could not be named otherwise.
    plainest = [run for run in found if all(_tags(run) - {"text"} <= _tags(other) for other in found)]
    return usual or plainest or found


def _tags(run: Record) -> set[str]:
    return {run["benchmark"], run["modality"], *condition_tags(run)}


def _has_tags(run: Record, name: str) -> bool:
    tags = name.removeprefix(f"{run['model']}:")
    return tags != name and set(tags.split(":")) <= {part for tag in _tags(run) for part in tag.split(":")}


def _hint(name: str, history: list[Record]) -> str:
    if revisions := _named(history, re.sub(r"@[0-9]+$", "", name)):
        latest = max(revisions, key=lambda run: run["revision"])
        state = "has" if any(run["is_current"] for run in revisions) else "was removed, and had"
        return f" {run_name(latest)} {state} {count(latest['revision'], 'revision')}: try {run_name(latest)}@1."
    if name.isdecimal():
        return f" For a run_id, write '#{name}'."
    current = [run for run in history if run["is_current"]]
    names = {(known := run_name(run) if ":" in name else run["model"]).casefold(): known for run in current}
    if name.casefold() in names:
        return f" Did you mean {names[name.casefold()]}?"
    return suggest(name, names.values()) or " `spatialiq runs` lists them."
