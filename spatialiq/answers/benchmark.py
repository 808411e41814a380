"""A benchmark's words: its tasks' names and order, and what it calls an item and a cluster."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, natural, quote, suggest
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

_WORDS = """
select benchmark as key, title, headline_task, item_noun, cluster_noun, item_keys, scoring_keys
from derived.benchmarks where benchmark = ?
"""
_TASKS = """
select task, coalesce(name, task) as name, paper_id, coalesce(is_composite, false) as is_composite
from (from seeds.tasks where benchmark = $name)
full outer join (
    select score_name as task, bool_or(score_name != task) as is_composite
    from derived.task_parts where benchmark = $name group by score_name
) using (task)
order by position, task != 'overall', task
"""


@dataclass(frozen=True)
class Benchmark:
    key: str
    title: str
    headline_task: str
    item_noun: str
    cluster_noun: str
    item_keys: list[str]
    scoring_keys: list[str]
    tasks: dict[str, Record]  # In the benchmark's own order, composites included.

    @classmethod
    def named(cls, connection: Connection, name: str) -> Self:
        tasks = fetch(connection, _TASKS, {"name": name}).records()
        return cls(**fetch(connection, _WORDS, [name]).records()[0], tasks={row["task"]: row for row in tasks})

    def name_of(self, task: str) -> str:
        """The paper's name for a task, or for a joint prerequisite such as `task3&task4`."""
        if task in self.tasks:
            return str(self.tasks[task]["name"])
        parts = task.split("&")
        return " & ".join(map(self.name_of, parts)) if all(part in self.tasks for part in parts) else task

    def file_name_of(self, task: str) -> str:
        """Shown only where the paper's labels could be mistaken for it."""
        return task if self.tasks[task]["paper_id"] else ""

    def heading(self, task: str) -> str:
        """The task's name, after the benchmark's unless that goes without saying."""
        return self.name_of(task) if self.key == DEFAULT_BENCHMARK else f"{self.title}, {self.name_of(task)}"

    def in_order(self, tasks: Iterable[str]) -> list[str]:
        given = set(tasks)
        return [task for task in self.tasks if task in given] + sorted(given - self.tasks.keys())

    def find_task(self, given: str) -> str:
        """A task by its name in the files or in the paper. The paper's labels are refused, since most would mislead."""
        if given in self.tasks:
            return given
        for task, row in self.tasks.items():
            if row["name"].casefold() == given.casefold():
                return task
            if (row["paper_id"] or "").casefold() == given.casefold():
                raise SpatialIQError(
                    f"Tasks go by their names in the files. The paper's {row['paper_id']}, {row['name']}, is {task}."
                )
        names = [*self.tasks, *map(self.name_of, self.tasks)]
        raise SpatialIQError(
            f"There is no task {quote(given)}: choose from "
            f"{', '.join(map(self._with_name, sorted(self.tasks, key=natural)))}."
            f"{suggest(given, names)}"
        )

    def _with_name(self, task: str) -> str:
        return task if self.name_of(task).casefold() == task.casefold() else f"{task} ({self.name_of(task)})"

    def clustering(self, rows: list[Record]) -> str:
        """A sentence on what these rows' intervals allow for."""
        if all(row["n"] == row["n_clusters"] for row in rows):
            return f"Intervals take the {self.item_noun}s as independent."
        return f"Intervals allow for {self.item_noun}s that share a {self.cluster_noun}."

    def items(self, n: int) -> str:
        return count(n, self.item_noun)

    def clusters(self, n: int) -> str:
        return count(n, self.cluster_noun)
