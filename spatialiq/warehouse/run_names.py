"""How users name a run: `model`, `model:modality`, either with `@revision`, or `#run_id`."""

import re

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, quote, suggest
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch


def run_name(run: Record) -> str:
    return f"{run['model']}:{run['modality']}"


def find_run(connection: Connection, name: str) -> Record:
    """The row of `run_history` that a name means. A model's exact name wins over any splitting."""
    if not isinstance(name, str):
        raise SpatialIQError(f"A run is named by text, not by {name!r}. A run_id is written like '#31'.")
    history = fetch(connection, "from main.run_history order by run_id").records()
    current = [run for run in history if run["is_current"]]
    matches = _named(current, name)
    if not matches and re.fullmatch(r"#[0-9]+", name):
        matches = [run for run in history if f"#{run['run_id']}" == name]
    if not matches and (parts := re.fullmatch(r"(.+)@([0-9]+)", name)):
        matches = [run for run in _named(history, parts[1]) if str(run["revision"]) == parts[2]]
    if not matches:
        raise SpatialIQError(f"No run is named {quote(name)}.{_hint(name, history)}")
    if len(matches) > 1:
        raise SpatialIQError(f"{quote(name)} could be {' or '.join(map(run_name, matches))}. Say which.")
    return matches[0]


def _named(runs: list[Record], name: str) -> list[Record]:
    of_model = [run for run in runs if run["model"] == name]
    usual = [run for run in of_model if (run["benchmark"], run["modality"]) == ("spatial_iq", "text")]
    return usual or of_model or [run for run in runs if run_name(run) == name]


def _hint(name: str, history: list[Record]) -> str:
    without_revision = re.sub(r"@[0-9]+$", "", name)
    if revisions := _named(history, without_revision):
        latest = max(revisions, key=lambda run: run["revision"])
        state = "has" if any(run["is_current"] for run in revisions) else "was removed, and had"
        return f" {run_name(latest)} {state} {count(latest['revision'], 'revision')}: try {run_name(latest)}@1."
    current = [run for run in history if run["is_current"]]
    if name.isdecimal():
        return f" For a run_id, write '#{name}'."
    names = {(known := run_name(run) if ":" in name else run["model"]).casefold(): known for run in current}
    if name.casefold() in names:
        return f" Did you mean {names[name.casefold()]}?"
    return suggest(name, names.values()) or " `spatialiq runs` lists them."
