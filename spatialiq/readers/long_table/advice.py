"""The commands that a refusal shows. Each loads the table as it is, and drops none of its rows."""

import glob
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from spatialiq.files import cells
from spatialiq.files.errors import BadFileError
from spatialiq.files.tables import read_batches
from spatialiq.files.text_table import TextTable
from spatialiq.phrases import listed, short_path
from spatialiq.readers.interface import Context
from spatialiq.readers.long_table.roles import (
    COLUMN,
    FILE,
    FOLDER,
    MATCH,
    ROW,
    USUAL_NAMES,
    Roles,
    UnfitError,
    assign_roles,
)
from spatialiq.readers.long_table.table_runs import TableRun, concatenate
from spatialiq.readers.runs import as_benchmark_name
from spatialiq.readers.scans import Layout

_TELLING_NAMES = {
    "seed": ("seed", "random_seed"),
    "step": ("step", "steps", "global_step", "checkpoint", "ckpt", "iteration", "iter"),
    "repeat": ("epoch", "sample", "trial", "attempt", "run", "rollout", "rep", "sample_index", "sample_idx"),
}
_ROLES = {name: role for role, names in _TELLING_NAMES.items() for name in names} | {"benchmark": "benchmark"}
_MEANINGS = {
    "seed": "seeds",
    "step": "steps",
    "repeat": "repeats to be averaged",
    "item": "different items",
    "model": "separate runs",
    "benchmark": "benchmarks",
}
_OTHER_WAYS = " If that is wrong, map it otherwise: as repeat={name}, or as model=model,{name} for separate runs."
_AS_TASKS = (
    f" If the files beside it are one model's tasks, name their folder, with --column task={FILE} "
    f"--column model={FOLDER} in place of --model."
)
_RUN_SETTINGS = ("seed", "step", "step_unit", "family", "recipe", "role", "modality", "choices", "display_name")
_MOST_COLUMNS_TO_COMBINE = 12
_FRACTION = re.compile(r"\d*\.\d*[1-9]\d*")  # Epoch 1.5 cannot be a step, which is a whole number.


@dataclass(frozen=True)
class Advisor:
    path: Path
    context: Context
    layout: Layout
    header: Sequence[str]

    def write_command(self, columns: Mapping[str, str], paths: Sequence[Path] = ()) -> str:
        settings, stem = self.context.settings, self.path.name.partition(".")[0]
        mapped = settings.get("columns", {}) | dict(columns)
        roles = {*mapped, *self.layout.mapped, *self.header}
        words = ["spatialiq", "ingest", *map(short_path, paths or [self.path])]
        if "benchmark" in settings or not (self.context.has_benchmark or "benchmark" in roles):
            words += ["--benchmark", settings.get("benchmark") or as_benchmark_name(f"my_{stem}")]
        if "model" in settings and "model" not in columns:
            words += ["--model", settings["model"]]
        elif not roles & {"model", *USUAL_NAMES["model"]}:
            # Where the folders beside it have a file of the same name, the folder must be the model.
            words += ["--column", f"model={FOLDER}"] if self._has_namesakes() else ["--model", stem]
        # Following the advice must load the run that the user described, and not one without its step or condition.
        for name in (name for name in _RUN_SETTINGS if name in settings and name not in columns):
            words += [f"--{name.replace('_', '-')}", str(settings[name])]
        for key, value in settings.get("condition", {}).items():
            words += ["--condition", f"{key}={value}"]
        words += [word for role, name in mapped.items() for word in ("--column", f"{role}={name}")]
        return f"`{shlex.join(words)}`"

    def explain_unfit(self, error: UnfitError) -> str:
        """Say what the table has, and fill each open role with the column that looks most like it."""
        found = f"{error} The table has {listed(self.header, most=20)}."
        try:
            table = next(
                read_batches(self.path, self.header[-1], keep=self.header, holder=self.layout.mapped.get("records"))
            )
        except BadFileError:
            return found
        columns: dict[str, str] = {}
        while True:
            try:
                assign_roles(
                    self.header, replace(self.layout, given=tuple((dict(self.layout.given) | columns).items()))
                )
            except UnfitError as open_role:
                if open_role.role in columns or not (guess := _guess(open_role, table, columns.values())):
                    return f"{found} Name it with --column {open_role.role}=NAME."
                columns |= guess
            except BadFileError:
                return found
            else:
                as_tasks = _AS_TASKS if self._may_be_a_task() else ""
                return f"{found} If this names the right ones, it loads them: {self.write_command(columns)}.{as_tasks}"

    def _may_be_a_task(self) -> bool:
        """A table that names neither its model nor its task may be named for either."""
        named = {*self.header, *self.layout.mapped, *self.context.settings}
        if self.context.is_named or named & {"model", "task", *USUAL_NAMES["model"], *USUAL_NAMES["task"]}:
            return False
        alike = [path for path in self.path.parent.iterdir() if path.suffix == self.path.suffix]
        return len(alike) > 1 and not self._has_namesakes()

    def _has_namesakes(self) -> bool:
        return len(list(self.path.parent.parent.glob(f"*/{glob.escape(self.path.name)}"))) > 1

    def tell_rows_apart(self, run: TableRun, paths: Sequence[Path] = ()) -> str | None:
        """Name the columns that make a run's duplicates into seeds, steps, repeats or other items, if some do."""
        keys = list(run.list_keys())
        n_distinct = len(set(zip(keys, run.columns["score"], *run.attributes.values(), strict=True)))
        # A measurement such as a latency also tells rows apart, but it numbers nothing.
        usable = [
            name for name, values in run.attributes.items() if name in _ROLES or len(set(values)) <= len(keys) / 2
        ]
        usable = sorted(usable, key=lambda name: name not in _ROLES)[:_MOST_COLUMNS_TO_COMBINE]
        for names in (names for size in (1, 2, 3) for names in combinations(usable, size)):
            columns = dict(self._choose_role(name, run) for name in names)
            is_free = len(columns) == len(names) and not ("repeat" in columns and "repeat" in run.columns)
            if is_free and len(set(zip(keys, *(run.attributes[name] for name in names), strict=True))) == n_distinct:
                advisor = self._without_benchmark() if "benchmark" in columns else self
                subject = f"The column {names[0]} tells" if len(names) == 1 else f"The columns {listed(names)} tell"
                meaning = listed([_MEANINGS[role] for role in columns])
                other_ways = "" if _ROLES.keys() >= {*names} else _OTHER_WAYS.format(name=names[-1])
                command = advisor.write_command(columns, paths)
                return f"{subject} these rows apart, so this loads them all, as {meaning}: {command}.{other_ways}"
        return None

    def tell_files_apart(self, paths: Sequence[Path], parts: Sequence[TableRun]) -> str:
        """Return a sentence to append, on how files that have the same items could all be loaded."""
        if advice := self.tell_rows_apart(concatenate(parts), paths):
            return f" {advice}"
        place = FILE if len({path.name for path in paths}) == len(paths) else FOLDER
        role = "repeat" if "task" in self.header else "task"
        return f" If each is a {role}, this loads them all: {self.write_command({role: place}, paths)}."

    def _choose_role(self, name: str, run: TableRun) -> tuple[str, str]:
        """Return the role that a telling column most likely has, and what to map it to."""
        values = set(run.attributes[name]) - {""}
        role = _ROLES.get(name, "repeat" if all(map(str.isdecimal, values)) else "item")
        if name == "epoch" and "repeat" in run.columns:
            role = "step"  # Inspect's epochs are repeats, but these can only be epochs of training.
        if name in _ROLES and any(_FRACTION.fullmatch(cell) for cell in values):
            model = assign_roles(self.header, self.layout).columns.get("model")
            return "model", f"{model},{name}" if model else name
        if role in ("seed", "step") and not all(cell[-1].isdecimal() for cell in values):
            role = "item"
        if role == "item":
            return role, f"{name},{assign_roles(self.header, self.layout).columns['item']}"
        return role, name

    def _without_benchmark(self) -> "Advisor":
        settings = {name: value for name, value in self.context.settings.items() if name != "benchmark"}
        return replace(self, context=replace(self.context, settings=settings))

    def explain_guess(self, roles: Roles) -> str:
        columns = {role: name for role, name in roles.columns.items() if name != role}
        return (
            "it lies beside tables whose columns are all named or mapped, and may be something else. "
            f"If it holds results, this loads it: {self.write_command(columns)}"
        )


def _guess(error: UnfitError, table: TextTable, taken: Collection[str]) -> dict[str, str]:
    if error.choices and error.role != "item":
        return {error.role: error.choices[0]}
    known = {"model", "task", "item", "cluster", *USUAL_NAMES["item"], *USUAL_NAMES["task"], *taken}
    free = [name for name in table.columns if name not in known]
    if error.role == "item":
        short = [name for name in error.choices or free if max(map(len, table.distinct(name))) <= 100]
        ids = [name for name in short if "" not in table.distinct(name) and not _holds_scores(table, name)]
        return {"item": max(ids or error.choices, key=lambda name: len(table.distinct(name)), default=ROW)}
    if error.role == "truth":
        return next(({"truth": name} for name in ("answer", "target") if name in free), {})
    if error.role != "score":
        return {}
    if scores := [name for name in free if _holds_scores(table, name)]:
        has_tasks = table.columns.keys() & {"task", *USUAL_NAMES["task"]}
        if len(scores) == 1 or (has_tasks and "model" in table.columns):
            return {"score": scores[0]}
        return {"score": ",".join(scores), "task" if "model" in table.columns else "model": COLUMN}
    return {"score": MATCH} if table.columns.keys() & {"prediction", *USUAL_NAMES["prediction"]} else {}


def _holds_scores(table: TextTable, name: str) -> bool:
    try:
        return any([cells.parse_fraction(cell) for cell in table.distinct(name)])  # noqa: C419
    except ValueError:
        return False
