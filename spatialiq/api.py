"""The Python interface: the commands as methods, with DataFrames for tables."""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from spatialiq.arguments import as_list, check_arguments, list_run_names
from spatialiq.errors import SpatialIQError, file_errors_as_refusals
from spatialiq.paths import INPUT_DIR, OUTPUT_DIR, StrPath, user_path, warehouse_path, write_atomically
from spatialiq.phrases import listed
from spatialiq.progress import log
from spatialiq.resources import Resources

if TYPE_CHECKING:
    from pandas import DataFrame

    from spatialiq.queries.item_sheet import Listable
    from spatialiq.queries.result import Result
    from spatialiq.report.charts import Drawable
    from spatialiq.table import Table


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def connect(path: StrPath | None = None, *, threads: int | None = None, memory_limit: str | None = None) -> "Warehouse":
    """The warehouse at `path`, or at `$SPATIALIQ_WAREHOUSE`, or `warehouse/spatialiq.duckdb`.

    The first `ingest` creates the file. `threads` and `memory_limit`, such as "2GB", hold for every call.
    """
    return Warehouse(path, threads=threads, memory_limit=memory_limit)


def command(
    method: Callable[Concatenate["Warehouse", _Arguments], _Result],
) -> Callable[Concatenate["Warehouse", _Arguments], _Result]:
    """Check the arguments of a function of a warehouse, and keep its work within that warehouse's limits."""

    @wraps(method)
    def within_limits(*arguments: Any, **options: Any) -> _Result:
        checked = check_arguments(method, *arguments, **options)
        with checked.args[0]._resources.applied(), file_errors_as_refusals():
            return method(*checked.args, **checked.kwargs)

    return within_limits


class Warehouse:
    """Holds no connection between calls, so it always sees the latest data and never blocks a writer.

    A refusal raises `SpatialIQError`.
    """

    def __init__(
        self, path: StrPath | None = None, *, threads: int | None = None, memory_limit: str | None = None
    ) -> None:
        checked = check_arguments(connect, path, threads=threads, memory_limit=memory_limit).arguments
        self.path = warehouse_path(checked["path"])
        self._resources = Resources.parse(checked["threads"], checked["memory_limit"])

    def __repr__(self) -> str:
        return f"spatialiq.connect({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """There is nothing to release. This is here for code that closes whatever it connects to."""

    @command
    def ingest(
        self,
        *paths: Any,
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
        benchmark: str | None = None,
        condition: Mapping[str, str | int | float] | None = None,
        seed: int | None = None,
        columns: Mapping[str, str | Sequence[str]] | None = None,
        recipe: str | None = None,
        step_unit: str | None = None,
    ) -> "DataFrame":
        """Load new and changed result files, by default from `inference_results/`. Returns a row per file.

        Each of the `paths` is a file, a folder, another warehouse or a list of those. One DataFrame may stand in their
        place. `columns` gives a table's column for each role, as in `{"item": "id", "score": ["a", "b"]}`.
        With `keep_going`, a bad file is a row with the status `refused` instead of an error.
        """
        from pandas import DataFrame

        from spatialiq.ingest import dataframes, options, pipeline, settings

        flags = {
            "model": model,
            "modality": modality,
            "choices": choices,
            "role": role,
            "family": family,
            "step": step,
            "display_name": display_name,
            "benchmark": benchmark,
            "condition": {key: str(value) for key, value in condition.items()} if condition else None,
            "seed": seed,
            "recipe": recipe,
            "step_unit": step_unit,
            "columns": {role: _join_names(names) for role, names in columns.items()} if columns else None,
        }
        asked = options.IngestOptions(
            paths=[],
            flags=settings.validated(flags, "ingest"),
            dry_run=dry_run,
            replace=replace,
            prune=prune,
            keep_going=keep_going,
            duplicates=duplicates,
        )
        if len(paths) == 1 and isinstance(paths[0], DataFrame):
            return _frame(options.as_table(dataframes.ingest(self.path, paths[0], asked)))
        asked = dataclasses.replace(asked, paths=_flattened(paths) if paths else [INPUT_DIR])
        return _frame(options.as_table(pipeline.ingest(self.path, asked)))

    @command
    def remove(self, run: str, *, benchmark: str | None = None, purge: bool = False) -> None:
        """Take a run out of the views. Its revisions stay in `run_history` and `response_history`.

        With `purge`, they are deleted from the file for good, and nothing asks first.
        """
        from spatialiq.ingest import removal

        if purge:
            removal.purge(self.path, removal.list_revisions(self.path, run, benchmark))
        else:
            removal.remove(self.path, run, benchmark)

    @command
    def report(
        self,
        output_dir: StrPath = OUTPUT_DIR,
        *,
        stage: str = "all",
        groups: str | Sequence[str] | None = None,
        input_dir: StrPath | None = None,
        runs: str | Sequence[str] | None = None,
        table_format: str | Sequence[str] | None = None,
        figure_format: str | Sequence[str] | None = None,
        style: str | Sequence[str] | None = None,
        bare: bool = False,
        baseline: str | None = None,
    ) -> "DataFrame":
        """Write every benchmark's tables and figures, and the page. Returns the manifest."""
        from spatialiq.report.figure_specs import Look
        from spatialiq.report.options import ReportOptions
        from spatialiq.report.pipeline import report

        names = [] if runs is None else list_run_names([runs])
        folder = None if input_dir is None else user_path(input_dir)
        look = Look.parse(as_list(style), bare)
        options = ReportOptions.parse(stage, groups, names, table_format, figure_format, folder, look, baseline)
        return _frame(report(self.path, user_path(output_dir), options).manifest)

    @command
    def leaderboard(
        self,
        *runs: str | Iterable[str],
        task: str | None = None,
        group: str | None = None,
        benchmark: str | None = None,
        recipes: bool = False,
        measure: str | None = None,
    ) -> "DataFrame":
        """Rank some runs, or a group (by default the benchmark's first), with clustered intervals and rank ranges.

        `recipes` ranks recipes over their seeds. `measure` is "pass@4", "all@4" or "majority", for runs with repeats.
        """
        from spatialiq.queries.leaderboard import leaderboard
        from spatialiq.queries.measures import parse_measure

        measured = parse_measure(measure)
        return _result_frame(
            leaderboard(self.path, list_run_names(runs), task, group, benchmark, by_recipe=recipes, measure=measured)
        )

    @command
    def compare(
        self,
        a: str,
        b: str,
        *,
        task: str | Sequence[str] | None = None,
        by: str | None = None,
        list: str | None = None,
        detect: float | None = None,
        benchmark: str | None = None,
        measure: str | None = None,
        require: str | None = None,
        margin: float | None = None,
        sheet: StrPath | None = None,
        images: StrPath | None = None,
        limit: int | None = None,
    ) -> "DataFrame":
        """B minus A on their shared items: paired t-tests with clustered errors, and Holm across the rows.

        A recipe's name stands for all its seeds. `list="fixed"` or `"broken"` returns those items instead,
        and `sheet` also writes them as an HTML file, as in `items`.
        With `require="better"`, or `"not-worse"` and a `margin`, it raises unless B is shown to be so.
        """
        from spatialiq.queries.compare import CompareOptions, Comparison, compare
        from spatialiq.queries.gate import parse_requirement
        from spatialiq.queries.measures import parse_measure

        requirement = parse_requirement(require, margin)
        asked = CompareOptions(as_list(task), by, list, detect, parse_measure(measure), requirement)
        result = compare(self.path, a, b, asked, benchmark)
        if not isinstance(result, Comparison):
            return _result_frame(result, _save_sheet(self.path, result, sheet, images, limit))
        if (sheet, images, limit) != (None, None, None):
            raise SpatialIQError('A sheet is of items, so it needs list="fixed" or list="broken".')
        gate = result.gate
        if gate and not gate.is_passed:
            raise SpatialIQError(gate.line)
        return _result_frame(result, [gate.line] if gate else [])

    @command
    def matrix(
        self,
        *runs: str | Iterable[str],
        baseline: str | None = None,
        benchmark: str | Sequence[str] | None = None,
        task: str | Sequence[str] | None = None,
        all_tasks: bool = False,
        measure: str | None = None,
        plot: StrPath | None = None,
    ) -> "DataFrame":
        """A results table in long form: a row for each run or recipe and each benchmark or task."""
        from spatialiq.queries.matrix import MatrixOptions, matrix
        from spatialiq.queries.measures import parse_measure

        result = matrix(
            self.path,
            MatrixOptions(
                list_run_names(runs), baseline, as_list(benchmark), as_list(task), all_tasks, parse_measure(measure)
            ),
        )
        return _result_frame(result, _save_plot(self.path, result, plot))

    @command
    def items(
        self,
        item: str | int | None = None,
        *,
        task: str | None = None,
        pool: str | None = None,
        benchmark: str | None = None,
        sheet: StrPath | None = None,
        images: StrPath | None = None,
        limit: int | None = None,
    ) -> "DataFrame":
        """A row for each item, with the suspect ones first. For one `item`, every run's answer and reply.

        `sheet` also writes the first `limit` of them as an HTML file, with their pictures from the folder `images`.
        """
        from spatialiq.queries.item_answers import show_item
        from spatialiq.queries.items import list_items

        asked = (task, pool, benchmark)
        found = list_items(self.path, *asked) if item is None else show_item(self.path, str(item), *asked)
        return _result_frame(found, _save_sheet(self.path, found, sheet, images, limit))

    @command
    def diagnose(self, run: str, *, plot: StrPath | None = None, benchmark: str | None = None) -> "DataFrame":
        """Find where a run goes wrong. Returns one long table with a `section` column."""
        from spatialiq.queries.diagnose import diagnose

        diagnosis = diagnose(self.path, run, benchmark)
        return _result_frame(diagnosis, _save_plot(self.path, diagnosis, plot))

    @command
    def trend(
        self,
        family: str | None = None,
        *,
        task: str | None = None,
        plot: StrPath | None = None,
        benchmark: str | None = None,
        recipes: bool = False,
    ) -> "DataFrame":
        """Accuracy by training step, each step against the one before, and the best. `recipes` joins the seeds."""
        from spatialiq.queries.trend import trend

        result = trend(self.path, family, task, benchmark, by_recipe=recipes)
        return _result_frame(result, _save_plot(self.path, result, plot))

    @command
    def check(self, *runs: str | Iterable[str], strict: bool = False, benchmark: str | None = None) -> "DataFrame":
        """The warnings and notes on some runs, or on all. With `strict`, any warning raises."""
        from spatialiq.queries.check import check

        checks = check(self.path, list_run_names(runs), benchmark)
        if strict and checks.warnings:
            names = sorted({finding.check_name for finding in checks.warnings})
            raise SpatialIQError(f"{checks.verdict} The warnings are of {listed(names)}.")
        return _result_frame(checks)

    @command
    def query(
        self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None, *, allow_files: bool = False
    ) -> "DataFrame":
        """Run read-only SQL. `parameters` fills its `?` or `$name` placeholders."""
        from spatialiq.warehouse.query import execute

        with execute(self.path, sql, parameters, allow_files=allow_files) as result:
            return result.df()

    @command
    def views(self, name: str | None = None) -> "DataFrame":
        """The public views with their descriptions and SQL, or one view's columns."""
        from spatialiq.warehouse import catalogue

        if name is None:
            return _frame(catalogue.tabulate(catalogue.list_relations(self.path)))
        return _frame(catalogue.describe(self.path, name)[1])

    @command
    def export(self, folder: StrPath) -> "DataFrame":
        """Write the data as Parquet, partitioned by benchmark. Returns a row per view."""
        from spatialiq.warehouse.export import export

        return _frame(export(self.path, user_path(folder)))

    @command
    def runs(self) -> "DataFrame":
        """The runs that are loaded."""
        from spatialiq.warehouse.query import RUNS

        return self.query(RUNS)


def _flattened(paths: Sequence[Any]) -> list[Path]:
    flat = [each for given in paths for each in (given if isinstance(given, list) else [given])]
    if not flat:
        raise SpatialIQError("The list of paths to ingest is empty.")
    for each in flat:
        if not isinstance(each, str):
            given = "a DataFrame among others" if hasattr(each, "columns") else reprlib.repr(each)
            raise SpatialIQError(f"ingest takes paths, or one pandas DataFrame alone, and not {given}.")
    return [user_path(each) for each in flat]


def _join_names(names: str | Sequence[str]) -> str:
    return names if isinstance(names, str) else ",".join(names)


def _save_plot(warehouse: Path, result: "Drawable", path: StrPath | None) -> list[str]:
    if path is None:
        return []
    from spatialiq.report.charts import save_plot
    from spatialiq.report.figure_specs import Look

    return save_plot(warehouse, result, user_path(path), Look())


def _save_sheet(
    warehouse: Path, result: "Listable", path: StrPath | None, images: StrPath | None, limit: int | None
) -> list[str]:
    if path is None:
        if (images, limit) != (None, None):
            raise SpatialIQError('images and limit are for an HTML sheet. Name its file, as in sheet="items.html".')
        return []
    if user_path(path).suffix.lower() not in (".html", ".htm"):
        raise SpatialIQError(f"A sheet is an HTML file, so its name must end in .html, and {path} does not.")
    from spatialiq.report.sheets.sheet import render_sheet

    html, notes = render_sheet(warehouse, result, None if images is None else user_path(images), limit)
    write_atomically(user_path(path), html.encode())
    return notes


def _result_frame(result: "Result", more_notes: Sequence[str] = ()) -> "DataFrame":
    """Return the table, with the verdict and notes in its `attrs`. Notes are also logged, for a notebook to show."""
    notes = [*(note.text for note in result.notes), *more_notes]
    for note in notes:
        log.warning("%s", note)
    frame = _frame(result.to_table())
    frame.attrs = {"verdict": result.verdict, "notes": notes}
    return frame


def _frame(table: "Table") -> "DataFrame":
    from spatialiq.output.dataframes import to_dataframe

    return to_dataframe(table)
