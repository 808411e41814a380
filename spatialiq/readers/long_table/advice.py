"""The commands that a refusal shows. Each loads the table as it is, and drops none of its rows."""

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
from spatialiq.readers.long_table.roles import COLUMN, MATCH, ROW, USUAL_NAMES, Roles, UnfitError, assign_roles
from spatialiq.readers.long_table.table_runs import TableRun
from spatialiq.readers.runs import as_benchmark_name
from spatialiq.readers.scans import Layout

_TELLING_NAMES = {
    "seed": ("seed", "random_seed"),
    "step": ("step", "steps", "global_step", "checkpoint", "ckpt", "iteration", "iter"),
    "repeat": ("epoch", "sample", "trial", "attempt", "run", "rollout", "rep", "sample_index", "sample_idx"),
}
_MOST_COLUMNS_TO_COMBINE = 12


@dataclass(frozen=True)
class Advisor:
    path: Path
    context: Context
    layout: Layout
    header: Sequence[str]

    def write_command(self, columns: Mapping[str, str]) -> str:
        settings, stem = self.context.settings, self.path.name.partition(".")[0]
        mapped = settings.get("columns", {}) | dict(columns)
        roles = {*mapped, *self.layout.mapped, *self.header}
        words = ["spatialiq", "ingest", short_path(self.path)]
        if "benchmark" in settings or not (self.context.has_benchmark or "benchmark" in roles):
            words += ["--benchmark", settings.get("benchmark") or as_benchmark_name(f"my_{stem}")]
        if "model" in settings or not roles & {"model", *USUAL_NAMES["model"]}:
            words += ["--model", settings.get("model") or stem]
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
                return f"{found} If this names the right ones, it loads them: {self.write_command(columns)}."

    def tell_rows_apart(self, run: TableRun) -> str | None:
        """Name the columns that make a run's duplicates into seeds, steps or repeats, if some do."""
        keys = list(run.list_keys())
        n_distinct = len(set(zip(keys, run.columns["score"], *run.attributes.values(), strict=True)))
        roles = {name: role for role, names in _TELLING_NAMES.items() for name in names} | {"benchmark": "benchmark"}
        # A measurement such as a latency also tells rows apart, but it numbers nothing.
        usable = [name for name, values in run.attributes.items() if name in roles or len(set(values)) <= len(keys) / 2]
        usable = sorted(usable, key=lambda name: name not in roles)[:_MOST_COLUMNS_TO_COMBINE]
        for names in (names for size in (1, 2, 3) for names in combinations(usable, size)):
            columns = {_choose_role(name, roles, run): name for name in names}
            is_free = len(columns) == len(names) and not columns.keys() & run.columns.keys()
            if is_free and len(set(zip(keys, *(run.attributes[name] for name in names), strict=True))) == n_distinct:
                verb = "tells" if len(names) == 1 else "tell"
                advisor = self._without_benchmark() if "benchmark" in columns else self
                meaning = "; repeats are averaged" if "repeat" in columns else ""
                return (
                    f"The column{'s' * (len(names) > 1)} {listed(names)} {verb} these rows apart, "
                    f"so this loads them all{meaning}: {advisor.write_command(columns)}."
                )
        return None

    def _without_benchmark(self) -> "Advisor":
        settings = {name: value for name, value in self.context.settings.items() if name != "benchmark"}
        return replace(self, context=replace(self.context, settings=settings))

    def explain_guess(self, roles: Roles) -> str:
        columns = {role: name for role, name in roles.columns.items() if name != role}
        return (
            "it lies beside tables with our own column names, and may be something else. "
            f"If it holds results, this loads it: {self.write_command(columns)}"
        )


def _choose_role(name: str, roles: Mapping[str, str], run: TableRun) -> str:
    role = roles.get(name, "repeat")
    is_numbered = all(cell[-1:].isdecimal() for cell in set(run.attributes[name]) - {""})
    return role if is_numbered or role == "benchmark" else "repeat"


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
