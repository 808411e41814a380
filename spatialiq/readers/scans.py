"""What a reader learns from parsing a whole file. It is stored, so that a known file need not be parsed again."""

from dataclasses import dataclass, field
from typing import Self

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.readers.runs import Settings


@dataclass(frozen=True)
class Layout:
    """The parts of a definition, and the settings, that bear on how a table is read."""

    columns: tuple[tuple[str, str], ...] = ()  # Each pair is a role and the table's name for it.
    ids_per_task: bool = False
    attributes: tuple[str, ...] = ()  # The definition relies on these, so an item must have one value of each.
    given: tuple[tuple[str, str], ...] = ()  # These columns come from flags or a runs.toml, and override the others.
    reads_benchmark: bool = False  # Nothing else names the benchmark, so a column of that name does.

    @classmethod
    def from_benchmark(cls, benchmark: Benchmark | None) -> Self:
        if benchmark is None:
            return cls()
        attributes = {
            *(factor.factor for factor in [*benchmark.factors, *benchmark.bins]),
            benchmark.chance_attribute,
            *(task.chance_attribute for task in benchmark.tasks.values()),
            *(term.grouped_by for term in benchmark.terms if term.grouped_by != "cluster"),
        }
        columns = sorted(benchmark.columns.items())
        return cls(tuple(columns), benchmark.ids_per_task, tuple(sorted(filter(None, attributes))))

    @property
    def mapped(self) -> dict[str, str]:
        return dict(self.columns) | dict(self.given)

    def column_for(self, role: str) -> str:
        return self.mapped.get(role, role)

    def reads_like(self, other: Self) -> bool:
        """Return whether both give the same items and responses. The cluster is only a choice among attributes."""
        renames = {(role, name) for role, name in {*self.columns} ^ {*other.columns} if role not in ("cluster", name)}
        return not renames and self.ids_per_task == other.ids_per_task


@dataclass(frozen=True)
class Disagreement:
    """Two rows of one item give an attribute different values."""

    item: str
    line: int
    value: str
    earlier_line: int
    earlier_value: str


@dataclass(frozen=True)
class Scan:
    """What parsing a file showed about one of its runs."""

    sha256: str
    defaults: Settings
    layout: Layout = field(default_factory=Layout)
    position: int = 0  # This counts the file's runs from 0.
    n_runs: int = 1
    disagreements: dict[str, Disagreement] = field(default_factory=dict)  # This has each attribute's first case.
    is_scored: bool = True
    pooled_benchmarks: str = ""  # The table's own column names these, though the run is given one benchmark.
