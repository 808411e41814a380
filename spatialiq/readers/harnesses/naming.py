"""From a harness's name for a task to our benchmark, and to the definition's advice on reading it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.benchmarks import builtin_definitions, harness_definitions
from spatialiq.benchmarks.benchmark import Benchmark, HarnessFormat
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.files.content import File
from spatialiq.readers.interface import Context, Origin, Reader, Recency
from spatialiq.readers.runs import Settings, as_benchmark_name

# A model may be named by its URL, with a password before the host or a key after the path.
_CREDENTIALS = re.compile(r"(?<=://)[^/@]*@|\?\w+=.*")


@dataclass(frozen=True)
class NamedTask:
    name: str  # This is the harness's name for the task, group or dataset.
    benchmark: Benchmark
    format: HarnessFormat
    condition: dict[str, str] = field(default_factory=dict)

    @property
    def is_known(self) -> bool:
        return bool(self.benchmark.harnesses)

    def suggest_settings(self, model: str | None, **condition: str | None) -> Settings:
        """Return the defaults of a run of this task."""
        stated = {key: value for key, value in condition.items() if value}
        return {
            "benchmark": self.benchmark.name,
            "modality": "text",
            "condition": {"harness": self.format.harness} | self.condition | stated,
        } | ({"model": _CREDENTIALS.sub("", model)} if model else {})

    def locate(self, reader: Reader, path: Path, files: Sequence[File], recency: Recency, totals: object) -> Origin:
        """The rows also depend on the harness's totals and on the definition's advice, so the hash covers those."""
        advice = self.format
        parts = [
            [file.sha256 for file in files],
            totals,
            [advice.metrics, advice.total, advice.average, advice.subtask, advice.cluster, advice.attributes],
        ]
        sha256 = hashlib.sha256(ascii(parts).encode()).hexdigest()
        return Origin(reader.name, reader.version, path, tuple(sorted(files)), sha256, recency)


def name_task(harness: str, name: str, context: Context) -> NamedTask:
    for benchmark, advice in list_formats(harness, context):
        if match := re.fullmatch(advice.names, name, re.IGNORECASE):
            return NamedTask(
                name, benchmark, advice, {key: text.lower() for key, text in match.groupdict().items() if text}
            )
    ours = as_benchmark_name(name).lower()
    if ours in builtin_definitions():  # That benchmark's tables and checks rely on what its own readers store.
        ours = f"{ours}_{harness}"
    return NamedTask(name, Benchmark.with_defaults(ours), HarnessFormat(harness, name))


def list_formats(harness: str, context: Context) -> Iterator[tuple[Benchmark, HarnessFormat]]:
    """Yield what the definitions say of this harness. The user's own come first."""
    for benchmark in [*context.definitions, *map(builtin_benchmark, harness_definitions())]:
        yield from ((benchmark, advice) for advice in benchmark.harnesses if advice.harness == harness)
