"""What the paper's figures and manuscript tables must say of their runs. All of it is read from the tables."""

from collections.abc import Collection, Sequence

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.report.folder import Folder
from spatialiq.report.paper.outputs import table_file, table_groups
from spatialiq.report.provenance import RecordedRun
from spatialiq.warehouse.sql_objects import all_objects


def find_partial_scores(folder: Folder, group: str) -> set[tuple[str, str]]:
    """Return each model and task that has too few scenes, next to the most that any of the group's runs has on it."""
    own_tables = [table for table, covered in table_groups().items() if covered == group]
    table = next(each for each in own_tables if "layouts.task_accuracy" in all_objects()[f"paper.{each}"].mentions)
    sizes = {
        (row["model"], row["source_task"]): int(row["n"]) for row in folder.read_table(table_file(table)).records()
    }
    most = {task: n for (_, task), n in sorted(sizes.items(), key=lambda entry: entry[1])}
    return {(model, task) for (model, task), n in sizes.items() if n < FULL_COVERAGE * most[task]}


def list_cautions(runs: Sequence[RecordedRun], tasks: Collection[str]) -> list[str]:
    benchmark = builtin_benchmark(DEFAULT_BENCHMARK)
    return list(dict.fromkeys(text for run in runs for text in benchmark.find_cautions(run.modality, {}, tasks)))
