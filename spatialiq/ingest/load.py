"""Carrying out a plan inside a write."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from spatialiq.benchmarks import builtin_definitions
from spatialiq.errors import SpatialIQError
from spatialiq.files.content import File, check_unchanged
from spatialiq.files.errors import BadFileError
from spatialiq.ingest import own_benchmarks
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.cross_run_checks import check_across_runs
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.duplicates import drop_duplicates
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revision_store import RevisionStore
from spatialiq.ingest.spellings import TaskSpellings
from spatialiq.ingest.staging import Stager
from spatialiq.ingest.steps import Loaded, LoadedRun, Plan, Step
from spatialiq.phrases import short_path
from spatialiq.progress import Track
from spatialiq.readers import long_table
from spatialiq.readers.interface import NotARunError, UnscoredError
from spatialiq.readers.rows import RunRows
from spatialiq.warehouse.benchmarks import store_definition
from spatialiq.warehouse.engine import Connection


def apply_plan(
    connection: Connection, plan: Plan, definitions: Definitions, duplicates: str | None, track: Track
) -> Loaded:
    """Apply the steps that write. If any file turns out to be bad, change nothing and return only the rejections."""
    # In one transaction the runs fill whole row groups, each compressed once and as soon as it is full.
    connection.execute("set write_buffer_row_group_count = 1; begin")
    loaded = _Loader(connection, definitions, duplicates).load(plan, track)
    connection.execute("rollback" if loaded.rejections else "commit")
    return loaded


def read_rows(candidate: Candidate, duplicates: str | None) -> tuple[RunRows, bool]:
    """Return a run's rows without duplicates, and whether `duplicates` had to choose among some."""
    rows = candidate.reader.read(candidate.source, candidate.spec)
    if rows.frame["score"].isna().all() and not rows.measures:
        raise UnscoredError
    return drop_duplicates(rows, duplicates)


def _check_files_unchanged(files: Iterable[File]) -> None:
    for file in files:
        with BadFileError.in_file(file.path):
            check_unchanged(file)


class _Loader:
    def __init__(self, connection: Connection, definitions: Definitions, duplicates: str | None) -> None:
        self._connection = connection
        self._definitions = definitions
        self._duplicates = duplicates
        self._store = RevisionStore(connection)
        self._stager = Stager(connection)
        self._spellings = TaskSpellings(connection)
        self._sizes = {each.spec.identity: each.n_items for each in self._store.revisions.values() if each.is_current}

    def load(self, plan: Plan, track: Track) -> Loaded:
        for run in plan.pruned:
            self._store.retire(run.run_id)
        runs, rejections = [], Rejections()
        steps = [step for step in plan.steps if step.writes]
        # A file of many runs is hashed again only once, when the last of them has been read.
        last_readers = {file: step for step in steps if not step.stored for file in step.candidate.origin.files}
        for step in track("Loading runs", steps):
            try:
                runs.append(self._apply_step(step))
                _check_files_unchanged(file for file in step.candidate.origin.files if last_readers.get(file) is step)
            except (BadFileError, NotARunError) as error:
                rejections |= Rejections.from_error(step.candidate.path, error, is_named=step.candidate.is_named)
        self._store.save()
        for file in (file for step in plan.definitions for file in step.to_store):
            store_definition(self._connection, file)

        incoming = {run.revision.run_id: run.step.candidate.path for run in runs if run.step.status != "unchanged"}
        faults, notes = check_across_runs(self._connection, self._store.revisions, incoming, rejections.refused)
        for run_id, fault in faults.items():
            rejections |= Rejections.from_error(incoming[run_id], fault)
        if rejections:  # The definitions are judged later, against the runs that are left.
            return Loaded(rejections=rejections)
        definition_notes = {}
        for name in sorted(plan.changed_benchmarks - builtin_definitions().keys()):
            definition_notes[name], rejected = self._apply_definition(name, incoming)
            rejections |= rejected
        if rejections:
            return Loaded(rejections=rejections)
        runs = [replace(run, notes=run.notes + notes.get(run.revision.run_id, [])) for run in runs]
        return Loaded(runs, definition_notes)

    def _apply_step(self, step: Step) -> LoadedRun:
        candidate = step.candidate
        run_id, notes = (step.stored.run_id, []) if step.stored else self._read_and_store(step)
        if step.former and step.former is step.stored:
            self._store.rename(step.former.spec, candidate.spec)
        elif step.former:
            self._store.retire(step.former.run_id)
        self._store.make_current(run_id, candidate.spec, step.origin, candidate.flags)
        revision = self._store.revisions[run_id]
        if revision.n_items < (before := self._sizes.get(candidate.spec.identity, 0)):
            notes.append(f"down from {before:,} items to {revision.n_items:,}; check that the file is complete")
        self._sizes[candidate.spec.identity] = revision.n_items
        return LoadedRun(step, revision, notes)

    def _read_and_store(self, step: Step) -> tuple[int, list[str]]:
        candidate = step.candidate
        rows, had_to_choose = read_rows(candidate, self._duplicates)
        if candidate.origin.reader == long_table.NAME or rows.evaluation:
            rows = self._spellings.unify(candidate.spec.benchmark, rows)
        run_id = self._store.next_run_id
        n_items = self._stager.insert(run_id, candidate.spec.benchmark, rows)
        self._store.add(candidate.spec, step.origin, n_items, self._duplicates if had_to_choose else None)
        return run_id, list(rows.notes)

    def _apply_definition(self, name: str, incoming: Mapping[int, Path]) -> tuple[list[str], Rejections]:
        """Return notes on a user's benchmark, or what must be refused. A new run is blamed before the definition is."""
        benchmark, definition = self._definitions.get_benchmark(name), self._definitions.get(name)
        runs = {
            run.run_id: run for run in self._store.revisions.values() if run.is_current and run.spec.benchmark == name
        }
        misfits = own_benchmarks.find_misfits(self._connection, benchmark, runs)
        if new := {incoming[each.run.run_id]: each.error for each in misfits if each.run.run_id in incoming}:
            return [], Rejections({path: error.about(path) for path, error in new.items()})
        own_benchmarks.adopt_clusters(self._connection, benchmark)
        if definition is None:
            return [], Rejections()
        if misfits:
            problem = f"{misfits[0].key}: it does not fit {misfits[0].error.about(misfits[0].run.path)}"
            return [], Rejections({definition.path: f"{short_path(definition.path)}, {problem}"})
        try:
            return own_benchmarks.check_definition(self._connection, definition, runs.values()), Rejections()
        except SpatialIQError as error:
            return [], Rejections({definition.path: str(error)})
