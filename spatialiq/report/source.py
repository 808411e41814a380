"""The runs that a report is about, and the warehouse that holds them."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path
from spatialiq.progress import Track
from spatialiq.queries.runs import current_runs, reading_runs
from spatialiq.report.request import Request
from spatialiq.table import Record
from spatialiq.warehouse import install, store
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.run_names import run_name

_INPUTS = """
select
    runs.* exclude (run_id, loaded_at),
    case when $with_ids then runs.run_id end,
    parse_filename(files.path), files.sha256, files.reader_version,
    files.options ->> '$.sha256', files.options ->> '$.duplicates',
    installation.*
from raw.runs inner join raw.run_files as files using (run_id) cross join meta.installation
where runs.is_current
order by all
"""


@dataclass(frozen=True)
class Source:
    runs: list[Record]
    pooled: Connection  # Holds only those runs, so that pooled statistics are theirs alone.
    whole: Connection  # Also holds the others, whose letters and truths the checks and baselines borrow.
    notes: list[str]

    @property
    def is_limited(self) -> bool:
        return self.pooled is not self.whole

    @cached_property
    def members(self) -> set[tuple[str, int]]:
        """Each of the paper's groups with each run in it."""
        return set(fetch(self.pooled, "select run_group, run_id from derived.group_runs").rows)

    def recipe(self, request: Request) -> object:
        """All that the report is made from, but for the code. None for one that is always worked out."""
        if request.runs or request.input_dir:
            return None
        # Only the page shows a run's id, which depends on the order of loading.
        return request, fetch(self.whole, _INPUTS, {"with_ids": request.stage == "all"}).rows


@contextmanager
def open_source(warehouse: Path, request: Request, track: Track) -> Iterator[Source]:
    with ExitStack() as stack:
        notes = []
        if request.input_dir:
            warehouse = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spatialiq-"))) / "input.duckdb"
            notes = _load_only(request.input_dir, warehouse, track)
        whole, runs = stack.enter_context(reading_runs(warehouse, _split(warehouse, request.runs)))
        if not install.is_installed(whole):
            notes.append("Another version's SQL made these numbers, so the SQL on the page may not be theirs.")
        if not runs:
            yield Source(current_runs(whole), whole, whole, notes)
            return
        name, times = Counter(map(run_name, runs)).most_common(1)[0]
        if times > 1:
            raise SpatialIQError(f"A report holds one revision of {name}. To set two side by side, use `compare`.")
        ids = [run["run_id"] for run in runs]
        yield Source(runs, stack.enter_context(store.with_revisions(warehouse, ids, alone=True)), whole, notes)


def _load_only(input_dir: Path, warehouse: Path, track: Track) -> list[str]:
    from spatialiq.ingest import options, pipeline

    if not input_dir.is_dir():
        raise SpatialIQError(f"The input folder {input_dir} does not exist.")
    return [
        f"{'Skipped ' if each.status == 'skipped' else ''}{short_path(each.path)}: {note}"
        for each in pipeline.ingest(warehouse, options.IngestOptions([input_dir]), track)
        for note in each.notes
    ]


def _split(warehouse: Path, names: list[str]) -> list[str]:
    """Commas separate runs too, but for those in a model's own name."""
    if not any("," in name for name in names):
        return names
    with store.reading(warehouse) as connection:
        whole = tuple(
            model for (model,) in connection.execute("select model from raw.runs where model like '%,%'").fetchall()
        )
    return [part for name in names for part in ([name] if name.startswith(whole) else name.split(",")) if part]
