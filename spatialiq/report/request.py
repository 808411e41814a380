"""What a report is asked to do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from spatialiq import figures
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import quote, suggest
from spatialiq.report import STAGES
from spatialiq.report.outputs import MANUSCRIPT_SUFFIXES, group_descriptions

Words = str | Sequence[str] | None


@dataclass(frozen=True)
class Request:
    stage: str
    groups: list[str]
    runs: list[str]  # None of them means all.
    table_formats: list[str]
    figure_formats: list[str]
    input_dir: Path | None
    untouched: Sequence[str] = ()  # Groups whose files are to stay as they are, although they were asked for.

    @classmethod
    def of(
        cls,
        stage: str = "all",
        groups: Words = None,
        runs: Sequence[str] = (),
        table_formats: Words = None,
        figure_formats: Words = None,
        input_dir: Path | None = None,
    ) -> Self:
        _among([stage], STAGES, "stage")
        known = list(group_descriptions())
        chosen = _among(groups, [*known, "all"], "group")
        request = cls(
            stage=stage,
            groups=[group for group in known if group in chosen or "all" in chosen or not chosen],
            runs=list(runs),
            table_formats=_among(table_formats, ["csv", *MANUSCRIPT_SUFFIXES], "table format"),
            figure_formats=_among(figure_formats, figures.FORMATS, "figure format"),
            input_dir=input_dir,
        )
        if not request.writes_tables and (request.runs or request.table_formats):
            raise SpatialIQError(f"--stage {stage} writes no tables, so it does not go with --runs or --table-format.")
        if not request.draws_figures and request.figure_formats:
            raise SpatialIQError(f"--stage {stage} draws no figures, so it does not go with --figure-format.")
        return request

    @property
    def rewritten(self) -> list[str]:
        return [group for group in self.groups if group not in self.untouched]

    @property
    def is_of_all_groups(self) -> bool:
        """Only then does the report cover the runs outside the paper's groups, other benchmarks' included."""
        return len(self.groups) == len(group_descriptions())

    @property
    def writes_tables(self) -> bool:
        return self.stage in ("all", "analysis")

    @property
    def draws_figures(self) -> bool:
        return self.stage in ("all", "figures")


def _among(given: Words, known: Collection[str], noun: str) -> list[str]:
    """Names separated by spaces or commas."""
    names = " ".join([given] if isinstance(given, str) else given or []).replace(",", " ").split()
    for name in names:
        if name not in known:
            raise SpatialIQError(
                f"There is no {noun} {quote(name)}: choose from {', '.join(known)}.{suggest(name, known)}"
            )
    return names
