"""A benchmark's words: its tasks' names and order, and what it calls an item and a cluster."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, natural, quote, suggest
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch


@dataclass(frozen=True)
class Benchmark:
    tasks: dict[str, Record]  # In the benchmark's own order.
    headline_task: str = "main"
    item_noun: str = "item"
    cluster_noun: str = "cluster"

    @classmethod
    def named(cls, connection: Connection, name: str = "spatial_iq") -> Self:
        tasks = fetch(connection, "from core.tasks where benchmark = ? order by position", [name]).records()
        words = fetch(connection, "select * exclude (benchmark) from seeds.benchmarks where benchmark = ?", [name])
        return cls({row["task"]: row for row in tasks}, **next(iter(words.records()), {}))

    def name_of(self, task: str) -> str:
        """The paper's name for a task, or for a joint prerequisite such as `task3&task4`."""
        if task in self.tasks:
            return str(self.tasks[task]["name"])
        parts = task.split("&")
        return " & ".join(map(self.name_of, parts)) if all(part in self.tasks for part in parts) else task

    def in_order(self, tasks: Iterable[str]) -> list[str]:
        given = set(tasks)
        return [task for task in self.tasks if task in given] + sorted(given - self.tasks.keys())

    def find_task(self, given: str) -> str:
        """A task by its name in the files or in the paper. The paper's labels are refused, since most would mislead."""
        if given in self.tasks or not self.tasks:
            return given
        for task, row in self.tasks.items():
            if row["name"].casefold() == given.casefold():
                return task
            if row["paper_id"].casefold() == given.casefold():
                raise SpatialIQError(
                    f"Tasks go by their names in the files. The paper's {row['paper_id']}, {row['name']}, is {task}."
                )
        names = [*self.tasks, *map(self.name_of, self.tasks)]
        raise SpatialIQError(
            f"There is no task {quote(given)}: choose from "
            f"{', '.join(f'{task} ({self.name_of(task)})' for task in sorted(self.tasks, key=natural))}."
            f"{suggest(given, names)}"
        )

    def items(self, n: int) -> str:
        return count(n, self.item_noun)

    def clusters(self, n: int) -> str:
        return count(n, self.cluster_noun)
