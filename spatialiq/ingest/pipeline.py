"""`ingest`, from start to finish."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.ingest import merge, shards
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.discover import Inputs, discover
from spatialiq.ingest.identify import SHARED_FLAGS, could_hold_runs, identify_runs
from spatialiq.ingest.options import IngestOptions, Outcome
from spatialiq.ingest.plan import make_plan
from spatialiq.ingest.raw_replies import choose_replies_or_scores
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import DATAFRAME, Revision, find_real_place, load_revisions
from spatialiq.ingest.steps import Loaded, LoadedRun, Plan
from spatialiq.phrases import listed, short_path
from spatialiq.progress import Track, untracked
from spatialiq.readers import READERS
from spatialiq.table import Table
from spatialiq.warehouse import locks, store
from spatialiq.warehouse.benchmarks import DefinitionFile, stored_definitions
from spatialiq.warehouse.engine import Connection, Parameters, fetch

_WARNINGS = """
select run_id, list(check_name order by check_name) from checks.findings where severity = 'warning' group by run_id
"""


def ingest(warehouse: Path, request: IngestOptions, track: Track = untracked) -> list[Outcome]:
    """Load what is new or changed. Unless told to keep going, one bad file raises and nothing is loaded."""
    if request.duplicates not in (None, "first", "last"):
        raise SpatialIQError(f"duplicates must be first or last, not {request.duplicates!r}.")
    inputs = discover(request.paths)
    if any(path.exists() and warehouse.exists() and path.samefile(warehouse) for path in inputs.named_files):
        raise SpatialIQError(f"{short_path(warehouse)} is the warehouse itself, and cannot be merged into itself.")
    # Taking the lock makes the warehouse's folder, which an ingest of the wrong folder should not leave behind.
    may_write = store.exists(warehouse) or inputs.named_files or any(map(could_hold_runs, inputs.files))
    with locks.sole_writer(warehouse) if may_write and not request.dry_run else nullcontext(), ExitStack() as stack:
        stack.callback(find_real_place.cache_clear)
        stack.callback(_release_readers)
        return _Ingest(warehouse, request, inputs, track).run(stack)


def _release_readers() -> None:
    for reader in READERS:
        reader.release()


def _without_file(candidate: Candidate) -> Candidate:
    """Return a DataFrame's run under a place that outlasts the temporary file, and with no flags to remember."""
    source = replace(candidate.source, origin=replace(candidate.origin, path=DATAFRAME))
    return replace(candidate, source=source, flags={})


def _name_flag(setting: str) -> str:
    return f"--{setting.replace('_', '-').replace('columns', 'column')}"


def _are_of_one_model(candidates: list[Candidate]) -> bool:
    models = {each.source.defaults.get("model") for each in candidates}
    return len(models) == 1 and all(each.source.is_many or not each.reader.benchmark for each in candidates)


class _Ingest:
    def __init__(self, warehouse: Path, options: IngestOptions, inputs: Inputs, track: Track) -> None:
        self._warehouse = warehouse
        self._options = options
        self._track = track
        self._revisions, stored = self._read_warehouse()
        self._inputs = inputs if options.replace else shards.add_stored_shards(inputs, self._revisions)
        self._definitions = Definitions(self._inputs.files, stored, may_replace=options.replace)
        self._warnings: dict[int, list[str]] | None = None  # These are keyed by run.

    def run(self, stack: ExitStack) -> list[Outcome]:
        candidates, rejections = self._find_candidates(stack)
        plan_without = partial(make_plan, self._options, self._inputs, self._revisions, self._definitions, candidates)
        plan = plan_without(rejections)
        if not plan.writes:
            self._stop_if_failed(plan)
            return self._list_outcomes(plan, Loaded())
        # An ingest that is bound to fail still reads the other files, so that all the bad ones are listed at once.
        with self._open_draft() as connection:
            if not self._options.dry_run:
                self._read_warnings(connection)
            earlier_warnings = self._warnings or {}
            while (loaded := self._apply(connection, plan)).rejections:
                rejections |= Rejections(plan.rejections.refused) | loaded.rejections
                self._stop_at_refusals(rejections)
                plan = plan_without(rejections)
            self._stop_if_failed(plan)
            _release_readers()  # The statistics need the memory that the parsed files hold.
        return self._list_outcomes(plan, self._note_effects_on_others(loaded, earlier_warnings))

    def _find_candidates(self, stack: ExitStack) -> tuple[list[Candidate], Rejections]:
        flags, inputs = self._options.flags, self._inputs
        warehouses = list(filter(merge.is_a_warehouse, inputs.named_files))
        if warehouses and flags:
            raise SpatialIQError(f"Another warehouse's runs are merged as they are, without {_name_flag(min(flags))}.")
        merged = [merge.find_runs(path, self._definitions, stack) for path in warehouses]
        others = replace(inputs, files=[path for path in inputs.files if path not in warehouses])
        candidates, rejections = identify_runs(
            others, flags, self._revisions, self._definitions, self._query, self._track
        )
        if (
            (for_one_run := flags.keys() - SHARED_FLAGS)
            and not inputs.is_one_file
            and not _are_of_one_model(candidates)
        ):
            raise SpatialIQError(
                f"{_name_flag(min(for_one_run))} describes one run, so name exactly one file, or one model's "
                "files from a harness or in tables of your own. For several, use a runs.toml."
            )
        if self._options.is_dataframe:
            candidates = list(map(_without_file, candidates))
        candidates, skipped = choose_replies_or_scores(candidates, self._revisions, may_replace=self._options.replace)
        candidates, rejections = shards.join_shards(candidates, rejections | skipped, self._revisions, self._options)
        for found, rejected in merged:
            candidates, rejections = candidates + found, rejections | rejected
        return candidates, rejections

    def _read_warehouse(self) -> tuple[list[Revision], list[DefinitionFile]]:
        if not store.exists(self._warehouse):
            return [], []
        with self._open_to_read() as connection:
            return load_revisions(connection), stored_definitions(connection)

    def _query(self, sql: str, parameters: Parameters) -> Table:
        if not self._revisions:
            return Table([], [])
        with self._open_to_read() as connection:
            return fetch(connection, sql, parameters)

    def _open_to_read(self) -> AbstractContextManager[Connection]:
        """Reading a warehouse of another version upgrades it, which a dry run must not do."""
        return (store.scratch_copy if self._options.dry_run else store.reading)(self._warehouse)

    def _open_draft(self) -> AbstractContextManager[Connection]:
        if self._options.dry_run:
            return store.scratch_copy(self._warehouse)
        return store.writing(self._warehouse, self._track, self._read_warnings)

    def _apply(self, connection: Connection, plan: Plan) -> Loaded:
        from spatialiq.ingest.load import apply_plan  # It loads pandas, which an ingest of nothing new does not need.

        return apply_plan(connection, plan, self._definitions, self._options.duplicates, self._track)

    def _read_warnings(self, connection: Connection) -> None:
        self._warnings = dict(connection.execute(_WARNINGS).fetchall())

    def _note_effects_on_others(self, loaded: Loaded, earlier: dict[int, list[str]]) -> Loaded:
        """A new run can show that an older one is partial, or that it was asked other questions."""
        incoming = {run.revision.run_id for run in loaded.runs if run.step.status != "unchanged"}
        added = {
            run.spec.name: checks
            for run in self._revisions
            if run.run_id not in incoming
            and (checks := {*(self._warnings or {}).get(run.run_id, ())} - {*earlier.get(run.run_id, ())})
        }
        if not (added and incoming):
            return loaded
        causes = listed(sorted(set().union(*added.values())))
        note = f"beside this, `spatialiq check` now warns of {causes} in {listed(list(added), most=4)}"
        first = next(run for run in loaded.runs if run.revision.run_id in incoming)
        return replace(
            loaded, runs=[replace(run, notes=[*run.notes, note]) if run is first else run for run in loaded.runs]
        )

    def _stop_at_refusals(self, rejections: Rejections) -> None:
        if not rejections.refused or self._options.keep_going:
            return
        files = "file" if len(rejections.refused) == 1 else "files"
        has_others = len(self._inputs.files) > len(rejections.refused | rejections.blocked)
        way_out = ", or use --keep-going to load the others" if has_others else ""
        problems = dict.fromkeys(problem for _, problem in sorted(rejections.refused.items()))
        raise SpatialIQError("\n".join([*problems, f"Nothing was loaded. Fix the {files}{way_out}."]))

    def _stop_if_failed(self, plan: Plan) -> None:
        self._stop_at_refusals(plan.rejections)
        skipped = plan.rejections.skipped
        loaded_benchmarks = {run.spec.benchmark for run in self._revisions}
        # A definition alone is worth storing, but not one that has left every table beside it unrecognised.
        has_definition = any(not skipped or step.definition.name in loaded_benchmarks for step in plan.definitions)
        has_runs = plan.has_runs or plan.pruned or (self._options.prune and self._revisions)
        if not (has_runs or has_definition or plan.rejections.refused):
            lines = [
                f"There are no result files in {', '.join(map(str, self._options.paths))}.",
                *(f"Skipped {short_path(path)}: {reason}" for path, reason in skipped.items()),
                "Load a harness's output, a benchmark's own result files, or a table with a score for each item. "
                "`spatialiq fetch` downloads the paper's.",
            ]
            raise SpatialIQError("\n".join(lines))

    def _list_outcomes(self, plan: Plan, loaded: Loaded) -> list[Outcome]:
        untouched = [LoadedRun(step, step.stored, []) for step in plan.steps if step.stored and not step.writes]
        last_of_run = {run.revision.spec.identity: run for run in loaded.runs}
        rejections = plan.rejections
        refused = rejections.explain_blocked() | rejections.refused
        outcomes = [
            *(
                self._describe_run(run, is_current=last_of_run.get(run.revision.spec.identity) is run)
                for run in loaded.runs + untouched
            ),
            *(
                Outcome(run.path, "removed", run.spec, run.number, run.n_items, item_noun=self._noun(run))
                for run in plan.pruned
            ),
            *self._describe_definitions(plan, loaded),
            *(Outcome(path, "skipped", notes=[reason]) for path, reason in rejections.skipped.items()),
            *(Outcome(path, "refused", notes=[problem]) for path, problem in refused.items()),
        ]
        return sorted(outcomes, key=lambda outcome: outcome.path)

    def _describe_run(self, run: LoadedRun, *, is_current: bool) -> Outcome:
        step, revision = run.step, run.revision
        is_news = step.status != "unchanged"
        is_checked = is_news and is_current
        return Outcome(
            step.candidate.path,
            step.status,
            step.candidate.spec,
            revision.number,
            revision.n_items,
            notes=[*step.candidate.notes, *step.notes, *run.notes] if is_news else [],
            warnings=self._warnings.get(revision.run_id, []) if is_checked and self._warnings is not None else None,
            item_noun=self._noun(revision),
        )

    def _describe_definitions(self, plan: Plan, loaded: Loaded) -> Iterator[Outcome]:
        for step in plan.definitions:
            definition = step.definition
            notes = [*step.notes, *loaded.definition_notes.get(definition.name, [])]
            if notes or step.status != "unchanged" or definition.path in self._inputs.files:
                yield Outcome(definition.path, step.status, notes=notes, defines=definition.name)

    def _noun(self, revision: Revision) -> str:
        return self._definitions.get_benchmark(revision.spec.benchmark).item_noun
