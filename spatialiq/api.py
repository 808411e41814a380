"""The Python interface: the commands as methods, with DataFrames for tables."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spatialiq.errors import SpatialIQError, file_errors_as_refusals
from spatialiq.paths import INPUT_DIR, OUTPUT_DIR, StrPath, user_path, warehouse_path

if TYPE_CHECKING:
    from pandas import DataFrame

    from spatialiq.table import Table


def connect(path: StrPath | None = None) -> "Warehouse":
    """The warehouse at `path`, or at `$SPATIALIQ_WAREHOUSE`, or `warehouse/spatialiq.duckdb`.

    The first `ingest` creates the file.
    """
    return Warehouse(path)


class Warehouse:
    """Holds no connection between calls, so it always sees the latest data and never blocks a writer.

    A refusal raises `SpatialIQError`.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = warehouse_path(path)

    def __repr__(self) -> str:
        return f"spatialiq.connect({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """There is nothing to release. This is here for code that closes whatever it connects to."""

    @file_errors_as_refusals()
    def ingest(
        self,
        *paths: StrPath | Iterable[StrPath],
        dry_run: bool = False,
        replace: bool = False,
        prune: bool = False,
        keep_going: bool = False,
        duplicates: str | None = None,
        model: str | None = None,
        modality: str | None = None,
        choices: int | None = None,
        role: str | None = None,
        family: str | None = None,
        step: int | None = None,
        display_name: str | None = None,
    ) -> "DataFrame":
        """Load new and changed result files, by default from `inference_results/`. Returns a row per file.

        With `keep_going`, a bad file is a row with the status `refused` instead of an error.
        """
        from spatialiq.ingest import request, run, settings

        flags = {
            "model": model,
            "modality": modality,
            "choices": choices,
            "role": role,
            "family": family,
            "step": step,
            "display_name": display_name,
        }
        asked = request.Request(
            paths=_flattened(paths) if paths else [INPUT_DIR],
            flags=settings.validated(flags, "ingest"),
            dry_run=dry_run,
            replace=replace,
            prune=prune,
            keep_going=keep_going,
            duplicates=duplicates,
        )
        return _frame(request.as_table(run.ingest(self.path, asked)))

    @file_errors_as_refusals()
    def remove(self, run: str) -> None:
        """Take a run out of the views. Its revisions stay in `run_history` and `response_history`."""
        from spatialiq.ingest.run import remove

        remove(self.path, run)

    @file_errors_as_refusals()
    def report(
        self,
        output_dir: StrPath = OUTPUT_DIR,
        *,
        stage: str = "all",
        groups: str | Sequence[str] | None = None,
        input_dir: StrPath | None = None,
    ) -> "DataFrame":
        """Write the paper's tables, figures and manifest. Returns the manifest."""
        from spatialiq.report.run import report

        written = report(
            self.path,
            user_path(output_dir),
            stage=stage,
            groups=[groups] if isinstance(groups, str) else groups,
            input_dir=None if input_dir is None else user_path(input_dir),
        )
        return _frame(written.manifest)

    @file_errors_as_refusals()
    def query(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None) -> "DataFrame":
        """Run read-only SQL. `parameters` fills its `?` or `$name` placeholders."""
        from spatialiq.warehouse.query import execute

        with execute(self.path, sql, parameters) as result:
            return result.df()

    def runs(self) -> "DataFrame":
        """The runs that are loaded."""
        from spatialiq.warehouse.query import RUNS

        return self.query(RUNS)


def _flattened(paths: Sequence[StrPath | Iterable[StrPath]]) -> list[Path]:
    flat = [user_path(each) for given in paths for each in ([given] if isinstance(given, str | PathLike) else given)]
    if not flat:
        raise SpatialIQError("The list of paths to ingest is empty.")
    return flat


def _frame(table: "Table") -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(table.rows, columns=table.columns).convert_dtypes()
