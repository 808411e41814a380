"""What the paper's figures and manuscript tables must say of their runs. All of it is read from the tables."""

from collections.abc import Collection

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.report.folder import Folder
from spatialiq.report.paper.outputs import table_file, table_groups
from spatialiq.warehouse.sql_objects import all_objects


def find_partial_scores(folder: Folder, group: str) -> set[tuple[str, str]]:
    """Return each model and task that has too few scenes, next to the most that any of the group's runs has on it."""
    rows = folder.read_table(table_file(find_accuracy_table(group))).records()
    # A damaged table is refused where it is drawn, with the column that it lacks.
    sizes = {
        (row["model"], row["source_task"]): int(row["n"])
        for row in rows
        if row.keys() >= {"model", "source_task"} and row.get("n", "").isdecimal()
    }
    most = {task: n for (_, task), n in sorted(sizes.items(), key=lambda entry: entry[1])}
    return {(model, task) for (model, task), n in sizes.items() if n < FULL_COVERAGE * most[task]}


def find_accuracy_table(group: str) -> str:
    own_tables = [table for table, covered in table_groups().items() if covered == group]
    return next(each for each in own_tables if "layouts.task_accuracy" in all_objects()[f"paper.{each}"].mentions)


def list_cautions(group: str, tasks: Collection[str]) -> list[str]:
    benchmark = builtin_benchmark(DEFAULT_BENCHMARK)
    modality = next(each.modality for each in benchmark.groups if each.group == group)
    return benchmark.find_cautions(str(modality), {}, tasks)
