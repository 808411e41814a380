"""`ingest` and `remove`, from start to finish."""

from collections import Counter
from collections.abc import Hashable
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.ingest import ledger, load, settings
from spatialiq.ingest.claims import Claim, Claims
from spatialiq.ingest.discover import Inputs, discover
from spatialiq.ingest.options import IngestOptions, Outcome
from spatialiq.ingest.plan import Planner
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.sample import JSON_LINES
from spatialiq.ingest.shape import EXTENSIONS
from spatialiq.ingest.steps import Plan
from spatialiq.phrases import short_path
from spatialiq.progress import Track, log, untracked
from spatialiq.table import Record
from spatialiq.warehouse import locks, store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.run_names import find_run, run_name

_WARNED_RUNS = "select run_id from checks.findings where severity = 'warning'"


def ingest(warehouse: Path, request: IngestOptions, track: Track = untracked) -> list[Outcome]:
    """Load what is new or changed. Unless told to keep going, one bad file raises and nothing is loaded."""
    if request.duplicates not in (None, "first", "last"):
        raise SpatialIQError(f"duplicates must be first or last, not {request.duplicates!r}.")
    inputs = discover(request.paths)
    if (of_one := sorted(request.flags.keys() - {"benchmark"})) and (inputs.folders or len(inputs.files) != 1):
        raise SpatialIQError(
            f"--{of_one[0].replace('_', '-')} describes one run, so name exactly one file. "
            "For several, use a runs.toml."
        )
    # Taking the lock makes the warehouse's folder, which an ingest of the wrong folder should not leave behind.
    may_write = store.exists(warehouse) or any(_could_be_a_run(path, inputs) for path in inputs.files)
    with locks.sole_writer(warehouse) if may_write and not request.dry_run else nullcontext():
        return _Ingest(warehouse, request, inputs, track).run()


def remove(warehouse: Path, name: str, benchmark: str | None = None) -> Record:
    """Take a run out of the views, and return its row with its files' `paths`. Its revisions stay in the history."""
    with store.reading(warehouse) as connection:
        find_run(connection, name, benchmark)
    with store.writing(warehouse) as connection:
        run = find_run(connection, name, benchmark)
        if not run["is_current"]:
            raise SpatialIQError(
                f"Revision {run['revision']} of {run_name(run)} is not current: only the history has it."
            )
        record = ledger.Ledger(connection)
        record.retire(run["run_id"])
        record.save()
    return run | {"paths": [file.path for file in record.revisions[run["run_id"]].files]}


def _could_be_a_run(path: Path, inputs: Inputs) -> bool:
    return path in inputs.named_files or path.name.lower().endswith(
        (*EXTENSIONS, *JSON_LINES, ".json", settings.FILE_NAME)
    )


class _Ingest:
    def __init__(self, warehouse: Path, request: IngestOptions, inputs: Inputs, track: Track) -> None:
        self._warehouse, self._request, self._inputs, self._track = warehouse, request, inputs, track
        self._refused: dict[Path, str] = {}
        self._skipped: dict[Path, str] = {}
        self._n_warnings: dict[Hashable, int] = {}  # By run and revision.

    def run(self) -> list[Outcome]:
        revisions = self._stored_revisions()
        claims = self._claims(revisions)
        planner = Planner(self._request, self._inputs.folders, revisions)
        while True:
            usable = [claim for claim in claims if claim.path not in self._refused | self._skipped]
            plan = planner.plan(usable, [claim for claim in claims if claim.path in self._refused])
            self._refused |= plan.refused
            try:
                written = self._write(plan)
                break
            except load.SetAsideError as found:
                self._refused |= found.refused
                self._skipped |= found.skipped
                self._stop_at_refusals()
        self._stop_at_refusals()
        if not (plan.steps or plan.skipped or plan.pruned or self._refused or (self._request.prune and revisions)):
            raise self._nothing_found()
        return sorted(self._with_warnings(written) + self._unwritten(plan), key=lambda outcome: outcome.path)

    def _stored_revisions(self) -> list[ledger.Revision]:
        if not store.exists(self._warehouse):
            return []
        with (store.scratch_copy if self._request.dry_run else store.reading)(self._warehouse) as connection:
            return ledger.revisions(connection)

    def _claims(self, revisions: list[ledger.Revision]) -> list[Claim]:
        reader = Claims(self._inputs, self._request.flags, revisions)
        claims = []
        for path in self._inputs.files:
            try:
                claims += reader.of(path)
            except BadFileError as error:
                self._refused[path] = error.about(path)
            except NotARunError as reason:
                self._skipped[path] = str(reason)
        self._warn_of_unused_settings(reader, revisions)
        return claims

    def _warn_of_unused_settings(self, reader: Claims, revisions: list[ledger.Revision]) -> None:
        """A mistyped file name would otherwise leave a run with its defaults, silently."""
        files = [*self._inputs.files, *(revision.path for revision in revisions)]
        for folder in (path.parent for path in self._inputs.files if path.name == settings.FILE_NAME):
            names = {path.name for path in files}
            for path in files:
                with suppress(ValueError):
                    names |= {each.as_posix() for each in (path.relative_to(folder) / "_").parents}
            for name in sorted(reader.settings_files.in_folder(folder).keys() - names):
                log.warning('%s lists "%s", but there is no such file.', short_path(folder / settings.FILE_NAME), name)

    def _write(self, plan: Plan) -> list[Outcome]:
        if not plan.writes:
            return []
        # An ingest that is bound to fail still reads the other files, so that all bad ones are listed at once.
        is_rehearsal = self._request.dry_run or (self._refused and not self._request.keep_going)
        with (
            store.scratch_copy(self._warehouse)
            if is_rehearsal
            else store.writing(self._warehouse, self._track, self._count_warnings)
        ) as connection:
            return load.carry_out(connection, plan, self._request.duplicates, self._track)

    def _count_warnings(self, connection: Connection) -> None:
        counts = Counter(run_id for (run_id,) in connection.execute(_WARNED_RUNS).fetchall())
        self._n_warnings = {
            (run.spec.identity, run.number): counts[run.run_id]
            for run in ledger.revisions(connection)
            if run.is_current
        }

    def _with_warnings(self, written: list[Outcome]) -> list[Outcome]:
        return [
            replace(each, n_warnings=self._n_warnings.get((each.spec.identity, each.revision)))
            if each.spec and each.status != "unchanged"
            else each
            for each in written
        ]

    def _stop_at_refusals(self) -> None:
        if self._refused and not self._request.keep_going:
            files = "file" if len(self._refused) == 1 else "files"
            others = ", or use --keep-going to load the others" if len(self._inputs.files) > len(self._refused) else ""
            problems = dict.fromkeys(problem for _, problem in sorted(self._refused.items()))
            raise SpatialIQError("\n".join([*problems, f"Nothing was loaded. Fix the {files}{others}."]))

    def _unwritten(self, plan: Plan) -> list[Outcome]:
        return [
            *(load.outcome(step, step.stored, []) for step in plan.steps if step.stored and not step.writes),
            *(Outcome(run.path, "removed", run.spec, run.number, run.n_items) for run in plan.pruned),
            *(Outcome(path, "skipped", notes=[reason]) for path, reason in (self._skipped | plan.skipped).items()),
            *(Outcome(path, "refused", notes=[problem]) for path, problem in self._refused.items()),
        ]

    def _nothing_found(self) -> SpatialIQError:
        return SpatialIQError(
            "\n".join(
                [
                    f"There are no result files in {', '.join(map(str, self._request.paths))}.",
                    *(f"Skipped {short_path(path)}: {reason}" for path, reason in self._skipped.items()),
                    "Runs are named like eval_raw_<model>_text.csv. `spatialiq fetch` downloads the paper's.",
                ]
            )
        )
