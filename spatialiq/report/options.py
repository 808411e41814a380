"""What a report is asked to do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from spatialiq import figures
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import quote, suggest
from spatialiq.report import STAGES
from spatialiq.report.figure_specs import Look

Words = str | Sequence[str] | None

_TABLE_FORMATS = ("csv", "latex", "markdown")


class OptionError(SpatialIQError):
    """The options are wrong, whatever the results hold."""


@dataclass(frozen=True)
class ReportOptions:
    stage: str = "all"
    groups: Sequence[str] = ()  # An empty list of groups, or of runs, means all of them.
    runs: Sequence[str] = ()
    table_formats: Sequence[str] = ()
    figure_formats: Sequence[str] = ()
    input_dir: Path | None = None
    look: Look = field(default_factory=Look)
    baseline: str | None = None

    @classmethod
    def parse(
        cls,
        stage: str,
        groups: Words,
        runs: Sequence[str],
        table_formats: Words,
        figure_formats: Words,
        input_dir: Path | None,
        look: Look,
        baseline: str | None,
    ) -> Self:
        """Check all but the groups, which depend on the benchmarks that are loaded."""
        options = cls(
            stage, _split(groups), list(runs), _split(table_formats), _split(figure_formats), input_dir, look, baseline
        )
        _require_known([stage], STAGES, "stage")
        _require_known(options.table_formats, _TABLE_FORMATS, "table format")
        _require_known(options.figure_formats, figures.FORMATS, "figure format")
        if not options.writes_tables and (options.runs or options.table_formats or baseline):
            raise OptionError(
                f"--stage {stage} writes no tables, so it does not go with --runs, --baseline or --table-format."
            )
        if not options.draws_figures and (options.figure_formats or look != Look()):
            raise OptionError(
                f"--stage {stage} draws no figures, so it does not go with --figure-format, --style or --bare."
            )
        return options

    def check_groups(self, known: Sequence[str]) -> None:
        _require_known(self.groups, list(dict.fromkeys([*known, "all"])), "group")

    def narrow(self, groups: Sequence[str]) -> list[str]:
        """Return those of a benchmark's groups that were named. If there are none, the benchmark is reported whole."""
        return [] if "all" in self.groups else [group for group in groups if group in self.groups]

    @property
    def writes_tables(self) -> bool:
        return self.stage in ("all", "analysis")

    @property
    def draws_figures(self) -> bool:
        return self.stage in ("all", "figures")


def _split(given: Words) -> list[str]:
    """Names may be separated by spaces or commas."""
    return " ".join([given] if isinstance(given, str) else given or []).replace(",", " ").split()


def _require_known(names: Sequence[str], known: Collection[str], noun: str) -> None:
    for name in names:
        if name not in known:
            choices = ", ".join(known)
            raise OptionError(f"There is no {noun} {quote(name)}: choose from {choices}.{suggest(name, known)}")
