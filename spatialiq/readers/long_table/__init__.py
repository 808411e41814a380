"""A benchmark of the user's own, as a table with a score for each model, task and item. One file may hold many runs."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.benchmarks import FILE_NAME
from spatialiq.errors import SpatialIQError
from spatialiq.files.errors import BadFileError
from spatialiq.files.json_tables import SeveralListsError, read_json_header
from spatialiq.files.probe import JSON_LINES_EXTENSIONS, TABLE_EXTENSIONS, FileProbe
from spatialiq.files.raw_rows import column_name
from spatialiq.phrases import count, listed, quote
from spatialiq.readers.interface import Context, GuessedTableError, NotShardsError, Origin, Reader, RunSource
from spatialiq.readers.long_table import roles
from spatialiq.readers.long_table.advice import Advisor
from spatialiq.readers.long_table.parsing import ParsedTable, parse_table
from spatialiq.readers.long_table.table_runs import TableRun, align_repeats, concatenate
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec, Settings, make_run_spec, merge_settings
from spatialiq.readers.scans import Layout, Scan

NAME = "long_table"


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    advisor: Advisor
    shards: Sequence["_Source"] = ()

    def parse(self) -> tuple[ParsedTable, TableRun]:
        assert self.origin.scan
        table = parse_table(self.origin.files[0], self.advisor.layout, tuple(self.advisor.header))
        return table, next(run for run in table.runs if run.defaults == self.origin.scan.defaults)


class LongTableReader(Reader):
    """Reads the tables whose columns have our own names, or those that the user gives."""

    name = NAME
    benchmark = None

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        advisor = _find_header(probe, context, roles.is_named_as_ours)
        return self._find_runs(probe, advisor) if advisor else []

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source) and source.origin.scan
        parsed = [each.parse() for each in source.shards or [source]]
        whole = concatenate([part for _, part in parsed])
        notes = []
        if source.origin.scan.position == 0:  # What holds for a whole file is said once.
            notes = list(dict.fromkeys(note for table, _ in parsed for note in table.notes))
            if not (source.advisor.context.definition or parsed[0][0].is_wide):
                notes += _note_shared_ids(whole)
        if source.shards:
            notes.append(f"{count(len(parsed), 'file')} hold different items of {run.model}, and are one run")
        if pooled := source.origin.scan.pooled_benchmarks:
            notes.append(f"its benchmark column has {pooled}, which are all pooled as {run.benchmark}")
        key = ("item", "task", *(["repeat"] if "repeat" in whole.columns else []))
        return RunRows(
            whole.to_frame(),
            key,
            notes,
            requests=whole.list_requests(),
            advise=lambda: source.advisor.tell_rows_apart(whole),
        )

    def describe(self, source: RunSource, settings: Settings) -> RunSpec:
        stated = merge_settings(source.defaults, settings)
        if stated.get("seed") != source.defaults.get("seed", stated.get("seed")):
            raise BadFileError("its seeds come from a column, so it cannot be given one seed.")
        by_name = make_run_spec({key: value for key, value in stated.items() if key != "step"})
        # Each step of a column is a model of its own, unless the model's id already says which.
        if "step" in source.defaults and "step" not in settings and by_name.step != stated["step"]:
            stated["model"] += f"-{stated.get('step_unit', 'step')}{stated['step']}"
        return make_run_spec(stated)

    def join(self, sources: Sequence[RunSource], stored: Origin | None) -> RunSource:
        shards = [each for each in sources if isinstance(each, _Source)]
        origins = tuple(each.origin for each in shards)
        sha256 = hashlib.sha256(" ".join(sorted(each.sha256 for each in origins)).encode()).hexdigest()
        is_known = stored and stored.scan and (stored.sha256, stored.scan.layout) == (sha256, shards[0].advisor.layout)
        scan = stored.scan if stored and is_known else _scan_shards(shards, sha256)
        files = tuple(sorted(each.files[0] for each in origins))
        return replace(
            shards[0], origin=replace(origins[0], files=files, sha256=sha256, scan=scan, shards=origins), shards=shards
        )

    def release(self) -> None:
        parse_table.cache_clear()

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        is_table = probe.has_extension(*TABLE_EXTENSIONS, *JSON_LINES_EXTENSIONS) or context.is_named
        is_table = is_table or (probe.has_extension(".json") and _mentions_answers(probe))
        if not (
            is_table and (context.has_benchmark or "columns" in context.settings or _is_plainly_a_table(probe, context))
        ):
            return None
        layout = _make_layout(context)
        headers = _list_headers(probe, context, layout, is_worth_parsing=context.is_named)
        advisor = Advisor(probe.path, context, layout, max(headers, key=len, default=[]))
        if not advisor.header:
            if probe.has_extension(".json"):
                read_json_header(probe.path)  # This refuses JSON that is damaged.
            return context.rejection("it is not a table with a header.")
        try:
            roles.assign_roles(advisor.header, layout)
            return None
        except roles.UnfitError as error:
            reason = advisor.explain_unfit(error)
        except BadFileError as error:
            reason = str(error)
        return BadFileError(reason) if context.is_described and not probe.keys else context.rejection(reason)

    def _find_runs(self, probe: FileProbe, advisor: Advisor) -> list[RunSource]:
        try:
            scans = self._recall_scans(probe, advisor) or _scan(
                parse_table(probe.file, advisor.layout, tuple(advisor.header)), advisor.layout
            )
        except roles.UnfitError as error:
            raise BadFileError(advisor.explain_unfit(error)) from error
        return [_Source(self.locate(probe.file, scan=scan), scan.defaults, advisor=advisor) for scan in scans]

    def _recall_scans(self, probe: FileProbe, advisor: Advisor) -> list[Scan]:
        """Return the stored scans of these bytes under this layout, if there is one for every run in the file."""
        reads_path = {roles.FILE, roles.FOLDER} & {*advisor.layout.mapped.values()}
        origins = [
            each for each in self.recall(probe.file, advisor.context) if each.path == probe.path or not reads_path
        ]
        by_position = {
            each.scan.position: each.scan for each in origins if each.scan and each.scan.layout == advisor.layout
        }
        is_complete = all(scan.n_runs == len(by_position) for scan in by_position.values())
        return [by_position[position] for position in sorted(by_position)] if is_complete else []


class UsualNamesReader(LongTableReader):
    """Reads a table that no other reader knows, if its columns have usual names such as `id` and `correct`."""

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not (advisor := _find_header(probe, context, roles.has_usual_names)):
            return []
        try:
            guessed = roles.assign_roles(advisor.header, advisor.layout)
        except roles.UnfitError as error:
            raise context.rejection(advisor.explain_unfit(error)) from error
        except BadFileError as error:
            raise context.rejection(str(error)) from error
        lacks_model = "model" not in guessed.columns | context.settings and not context.is_in_tree
        if lacks_model or not (context.has_benchmark or context.is_in_tree or "benchmark" in guessed.columns):
            lacking = "model it is from" if lacks_model else "benchmark it is of"
            raise context.rejection(
                f"it is a table of scores, but nothing says which {lacking}. "
                f"This loads it: {advisor.write_command({})}. A runs.toml or a {FILE_NAME} can say so too."
            )
        if not (context.may_guess or context.is_named or context.is_described):
            raise GuessedTableError(advisor.explain_guess(guessed))
        return self._find_runs(probe, advisor)

    def explain(self, probe: FileProbe, context: Context) -> SpatialIQError | None:
        return None


def _make_layout(context: Context) -> Layout:
    given = tuple(sorted(context.settings.get("columns", {}).items()))
    return replace(Layout.from_benchmark(context.definition), given=given, reads_benchmark=not context.has_benchmark)


def _is_plainly_a_table(probe: FileProbe, context: Context) -> bool:
    """A named file with a column of ids or scores is meant as a table of the user's own."""
    known = {"item", "score", *roles.USUAL_NAMES["item"], *roles.USUAL_NAMES["score"]}
    names = {*map(column_name, probe.early_keys), *(name for header in probe.possible_headers for name in header)}
    return context.is_named and bool(names & known)


def _mentions_answers(probe: FileProbe) -> bool:
    """A folder has many JSON files, and only those with ids and predictions are worth a word."""
    keys = {*map(column_name, probe.early_keys)}
    return "prediction" in keys and not keys.isdisjoint(roles.USUAL_NAMES["item"])


def _find_header(probe: FileProbe, context: Context, fits: Callable[[Collection[str], Layout], bool]) -> Advisor | None:
    layout = _make_layout(context)
    fitting = (header for header in _list_headers(probe, context, layout) if fits(header, layout))
    return Advisor(probe.path, context, layout, header) if (header := max(fitting, key=len, default=None)) else None


def _list_headers(
    probe: FileProbe, context: Context, layout: Layout, *, is_worth_parsing: bool = False
) -> list[list[str]]:
    """Return the rows that could be a table's header. JSON is parsed for it only if its start mentions a score."""
    if not (probe.keys or ((probe.has_extension(".json") or context.is_named) and probe.is_json)):
        return [[name for name in dict.fromkeys(row) if name] for row in probe.early_rows]
    headers = [sorted(header) for header in probe.possible_headers]
    wanted = [part for name in layout.mapped.values() for part in name.split(",")]
    signs = {"score", "prediction", *roles.USUAL_NAMES["score"], *(name.rpartition(".")[2] for name in wanted)}
    nested = [name for name in wanted if "." in name]
    is_flat = not nested and any(roles.has_usual_names(header, layout) for header in headers)
    is_expected = context.is_named or context.has_benchmark or layout.mapped
    has_a_sign = is_worth_parsing or signs & {*map(column_name, probe.early_keys)}
    if is_expected and has_a_sign and not (is_flat and probe.has_extension(*JSON_LINES_EXTENSIONS)):
        return [_read_json_header(probe.path, context, layout, nested)]
    return headers


def _read_json_header(path: Path, context: Context, layout: Layout, nested: list[str]) -> list[str]:
    try:
        return read_json_header(path, layout.mapped.get("records"), nested)
    except SeveralListsError as error:
        advisor = Advisor(path, context, layout, read_json_header(path, error.keys[0], nested))
        raise context.rejection(
            f"{error} This loads the first: {advisor.write_command({'records': error.keys[0]})}."
        ) from error


def _scan(table: ParsedTable, layout: Layout) -> list[Scan]:
    return [
        _complete(Scan(run.hash_rows(), run.defaults, layout, position, len(table.runs)), run)
        for position, run in enumerate(table.runs)
    ]


def _complete(scan: Scan, run: TableRun) -> Scan:
    return replace(
        scan,
        disagreements=run.find_disagreements(),
        is_scored=any(run.columns["score"]),
        pooled_benchmarks=_list_pooled(run),
    )


def _scan_shards(shards: Sequence[_Source], sha256: str) -> Scan:
    """Return the scan of the files together, or raise a NotShardsError with the reason why they are not one run."""
    headers, parts = zip(*((table.header, run) for table, run in (each.parse() for each in shards)), strict=True)
    if odd := sorted(frozenset.union(*headers) - frozenset.intersection(*headers)):
        raise NotShardsError(f"They cannot be parts of one run, since only some have {listed(odd, 'or', most=5)}.")
    keys = Counter(key for part in align_repeats(parts) for key in set(part.list_keys()))
    if shared := sorted(item for (item, _, _), n_files in keys.items() if n_files > 1):
        paths = [each.origin.path for each in shards]
        advice = shards[0].advisor.tell_files_apart(paths, parts)
        raise NotShardsError(
            f"They cannot be parts of one run, since several have the item {quote(shared[0], 40)}.{advice}"
        )
    assert shards[0].origin.scan
    return _complete(replace(shards[0].origin.scan, sha256=sha256), concatenate(parts))


def _list_pooled(run: TableRun) -> str:
    names = {name.casefold(): name for name in set(run.attributes.get("benchmark", ())) if name}
    return listed(sorted(names.values()), most=5) if len(names) > 1 else ""


def _note_shared_ids(run: TableRun) -> list[str]:
    tasks: dict[str, str] = {}
    pairs = zip(run.items, run.columns["task"], strict=True)
    if (shared := next((item for item, task in pairs if tasks.setdefault(item, task) != task), None)) is None:
        return []
    return [
        f"an id that recurs in several tasks, as {quote(shared, 40)} does, is one item; if the ids start again in "
        f"each task, set ids_per_task = true in a {FILE_NAME}"
    ]
