"""A built-in benchmark's facts, for code that has no warehouse at hand."""

from spatialiq.benchmarks.definition import builtin_benchmark


def tasks_of(benchmark: str) -> list[str]:
    return list(builtin_benchmark(benchmark).tasks)
