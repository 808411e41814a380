"""`report`, from start to finish."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed
from spatialiq.progress import Track, untracked
from spatialiq.report import benchmarks, cache, figures, manifest, manuscript, painting, provenance, tables, workers
from spatialiq.report.drawing import Drawing
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import PAGE_FILE, group_descriptions
from spatialiq.report.request import Request
from spatialiq.report.source import Source, open_source
from spatialiq.table import Table


@dataclass(frozen=True)
class Written:
    manifest: Table
    files: list[str]  # All that the report consists of.
    changed: list[str]  # Those that were not already as they should be.
    notes: list[str]


def report(warehouse: Path, output_dir: Path, request: Request, track: Track = untracked) -> Written:
    """Everything is computed before anything is written, so a refusal changes no output."""
    for path in (output_dir, output_dir / "tables", output_dir / "figures"):
        if path.exists() and not path.is_dir():
            raise SpatialIQError(f"{path} is a file, and the report needs a folder there.")
    work = _Report(Folder(output_dir), request, track)
    with ExitStack() as stack:
        source = stack.enter_context(open_source(warehouse, request, track)) if request.writes_tables else None
        recipe = source and source.recipe(request)
        if recipe and work.cache.holds_report(recipe):
            return Written(manifest.stored(work.folder), work.cache.files, [], work.cache.notes)
        pool = stack.enter_context(workers.started(painting.warm_up())) if request.draws_figures else None
        work.take_tables(source)
        if pool:
            work.draw_and_write_page(source, pool)
    return work.save(recipe)


class _Report:
    def __init__(self, folder: Folder, request: Request, track: Track) -> None:
        self.folder, self.cache = folder, cache.Cache(folder)
        self._request, self._track = request, track
        self._recorded = provenance.from_folder(folder.path)
        self._notes: list[str] = []
        self._reused: list[str] = []
        self._may_be_repeated = True

    def take_tables(self, source: Source | None) -> None:
        request, folder = self._request, self.folder
        if source:
            self._write_tables(source)
        elif not tables.any_in(folder, *group_descriptions(), None):
            raise SpatialIQError(
                f"{folder.path} has no tables for --stage {request.stage}. Write them with --stage analysis."
            )
        elif request.input_dir:
            self._notes.append(
                f"--stage {request.stage} works from the tables in {folder.path}, so {request.input_dir} was not read."
            )

    def _write_tables(self, source: Source) -> None:
        request, current = self._request, provenance.from_source(source)
        if request.runs and not request.is_of_all_groups and not any(map(current.groups.get, request.groups)):
            raise SpatialIQError(f"None of those runs is in {listed(request.groups, 'or')}.")
        # Groups that --runs leaves empty still have their data, so their files stay as they are.
        untouched = [group for group, runs in current.groups.items() if source.is_limited and not runs]
        request = self._request = replace(request, untouched=untouched)
        self._notes += source.notes + tables.write(source, current.groups, self.folder, request, self._track)
        if request.is_of_all_groups:
            benchmarks.write_tables(source, self.folder)
        self._notes += benchmarks.notes_on_outdated_tables(source, self.folder)
        loaded = list(provenance.runs_in(source.whole).values()) if source.is_limited else None
        self._recorded = self._recorded.updated(current, request.rewritten, loaded)
        self.folder.pending[provenance.FILE_NAME] = self._recorded.to_json()
        manuscript.write(self.folder, request, self._recorded.groups)

    def draw_and_write_page(self, source: Source | None, pool: workers.Pool) -> None:
        request = self._request
        wanted, skipped = figures.wanted(self.folder, request, self._recorded)
        drawing = Drawing(self.folder, self.cache)
        drawing.start(wanted, request, pool)
        if source and (request.is_of_all_groups or any(map(self._recorded.groups.get, request.groups))):
            self._write_page(source, drawing, {each.files["png"] for each in wanted})
        drawing.finish(self._track)
        self._notes += skipped + drawing.notes
        self._reused, self._may_be_repeated = drawing.reused, not drawing.notes

    def _write_page(self, source: Source, drawing: Drawing, drawn: set[str]) -> None:
        from spatialiq.report.html import findings, page

        found = findings.gather(source, self._request, self.cache)
        draft = page.draft(found, self.folder, self._request, self._recorded, drawn)
        drawing.finish(self._track)
        self.folder.pending[PAGE_FILE] = page.with_pictures(draft, drawing.picture)
        self.cache.seal(PAGE_FILE)

    def save(self, recipe: object) -> Written:
        folder, listing = self.folder, manifest.build(self.folder, self._recorded)
        folder.pending |= manifest.files(listing)
        notes = self._notes + self._closing_notes(listing)
        files = sorted([*self._reused, *(name for name, content in folder.pending.items() if content is not None)])
        self.cache.save(recipe if self._may_be_repeated else None, notes, files)
        changed, deleted = folder.save()
        if deleted:
            notes = [
                *notes,
                f"Deleted {count(deleted, 'file')} of an earlier report, for which there is no longer data.",
            ]
        return Written(listing, files, [name for name in changed if name != cache.FILE_NAME], notes)

    def _closing_notes(self, listing: Table) -> list[str]:
        folder, groups, notes = self.folder, self._recorded.groups, []
        if (page := folder.read(PAGE_FILE)) and folder.fingerprint(provenance.FILE_NAME).encode() not in page:
            notes.append(f"{PAGE_FILE} is about other runs or older code. A full report rewrites it.")
        if self._request.stage != "manifest" and (any(groups.values()) or not benchmarks.in_folder(folder)):
            notes += tables.notes_on_skipped(folder, self._request.rewritten, groups)
        if stale := sum(row["status"] == "stale" for row in listing.records()):
            notes.append(
                f"The manifest marks {count(stale, 'older output')} as stale. A full report brings all up to date."
            )
        notes += benchmarks.notes_on_outdated_figures(folder)
        everyone = [*self._recorded.runs, *(run for runs in groups.values() for run in runs)]
        if notice := provenance.simulation_notice(everyone):
            notes.append(f"{notice}: the page, the figures and the manifest say so.")
        return notes
