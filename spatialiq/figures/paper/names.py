"""What the paper's figures call its tasks and objects."""

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark


def name_tasks(table: DataFrame, benchmark: Benchmark) -> dict[str, str]:
    """Return the names of the table's tasks, in the paper's order."""
    names = dict(zip(table["source_task"], table["task_name"], strict=True))
    return {task: names[task] for task in benchmark.in_order(names)}


def name_object(object_type: str) -> str:
    return object_type[:1].upper() + object_type[1:].replace("_", " ")
