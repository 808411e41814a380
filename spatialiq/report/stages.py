"""The stages of a report: the tables, then the figures, the page and the manifest."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed
from spatialiq.progress import Track
from spatialiq.report import MANUSCRIPT_SUFFIXES, PAGE_FILE, benchmark_files, manifest, provenance
from spatialiq.report.data import ReportData, open_data
from spatialiq.report.figure_cache import FigureCache
from spatialiq.report.figure_specs import FigureSpec
from spatialiq.report.figures import draw_figures
from spatialiq.report.folder import Folder
from spatialiq.report.options import ReportOptions
from spatialiq.report.paper import figures as paper_figures
from spatialiq.report.paper import outputs
from spatialiq.report.paper import tables as paper_tables
from spatialiq.report.provenance import Provenance
from spatialiq.report.training import Training, gather_training
from spatialiq.table import Table


@dataclass(frozen=True)
class Made:
    manifest: Table
    files: list[str]
    notes: list[str]
    had_every_font: bool


def run_stages(warehouse: Path, folder: Folder, options: ReportOptions, track: Track) -> Made:
    """Put the outputs in the folder, which the caller saves."""
    cache, recorded = FigureCache(folder), provenance.read_provenance(folder)
    page_key = cache.find_key(PAGE_FILE) or folder.sha256(provenance.FILE_NAME)
    figure_files: list[str] = []
    drawing_notes: list[str] = []
    with open_data(warehouse, options, track) if options.writes_tables else nullcontext() as data:
        if data:
            training = gather_training(data)
            recorded, notes = _write_tables(data, training, options, folder, recorded, track)
            benchmarks, groups = list(data.benchmarks), paper_tables.choose_groups(options, data)
        else:
            notes = _check_stored_tables(options, folder, recorded)
            benchmarks, groups = list(recorded.benchmarks), paper_tables.choose_groups(options)
        if options.draws_figures:
            figures, skipped = paper_figures.plan_figures(folder, groups, recorded)
            figures += _plan_benchmark_figures(benchmarks, options, folder, recorded)
            figure_files, drawing_notes = draw_figures(figures, options, folder, cache, track)
            notes += skipped + drawing_notes
        if options.draws_figures and data and data.shown_runs:
            from spatialiq.report.html.page import render_page  # It is slow to load, and only this stage needs it.

            for name in track("Making the page", [PAGE_FILE]):
                folder.write(name, render_page(data, training, folder, recorded, groups, figure_files))
            page_key = folder.sha256(provenance.FILE_NAME)

    if folder.has(PAGE_FILE):
        cache.remember(PAGE_FILE, page_key)
        if page_key != folder.sha256(provenance.FILE_NAME):
            notes.append(f"{PAGE_FILE} is about other runs or older code. A full report rewrites it.")
    if options.stage != "manifest":
        notes += paper_tables.note_skipped_groups(folder, groups, recorded)
    listing = manifest.write_manifest(folder, recorded)
    notes += manifest.note_stale_outputs(listing) + _note_simulation(recorded)

    files = sorted({*folder.written, *figure_files})
    cache.save()
    return Made(listing, files, notes, had_every_font=not drawing_notes)


def _write_tables(
    data: ReportData, training: Training, options: ReportOptions, folder: Folder, earlier: Provenance, track: Track
) -> tuple[Provenance, list[str]]:
    """Write the tables and `provenance.json`. Return the latter, and notes for the user."""
    # A folder of files is loaded afresh each time, so only the earlier report knows which colours its runs had.
    recorded = provenance.start_provenance(data, earlier.colours if options.input_dir else None)
    if data.is_limited:
        recorded.colours = earlier.colours | recorded.colours
    notes = [*data.notes, *paper_tables.write_tables(data, options, folder, earlier, recorded, track)]
    for name in sorted({*data.benchmarks, *earlier.benchmarks}):
        part = data.benchmarks.get(name)
        if part:
            recorded.benchmarks[name] = benchmark_files.record_benchmark(
                data.selected_runs, part, training.trends.get(name)
            )
        if part and not part.only_groups:
            benchmark_files.write_tables(data.selected_runs, part, training.trends.get(name), folder)
        elif not part and not data.is_limited:
            benchmark_files.delete_files(folder, name)
        elif name in earlier.benchmarks and benchmark_files.has_tables(folder, name):
            # --groups or --runs leaves out runs that are still loaded, so the files stay as they are.
            recorded.benchmarks[name] = earlier.benchmarks[name]
            if benchmark_files.has_outdated_tables(data.all_runs, folder, name):
                recorded.outdated_files.append(f"benchmarks/{name}")
        elif part:
            notes.append(f"benchmarks/{name} covers all of that benchmark's runs, so --groups does not write it.")
    is_complete = recorded.benchmarks.keys() == data.benchmarks.keys()
    if is_complete:
        benchmark_files.write_overview(data, folder)
    elif benchmark_files.has_outdated_overview(data.all_runs, folder):
        recorded.outdated_files.append(benchmark_files.OVERVIEW_FILE)
    notes += [
        f"{name} is about other runs than the warehouse has. A full report brings it up to date."
        for name in recorded.outdated_files
    ]
    if is_complete and not any(part.only_groups for part in data.benchmarks.values()):
        benchmark_files.write_results(training.results, options.table_formats, folder)
    notes += _note_unformatted_benchmarks(data, training, options)
    provenance.write_provenance(folder, recorded)
    return recorded, notes


def _note_unformatted_benchmarks(data: ReportData, training: Training, options: ReportOptions) -> list[str]:
    """Only the paper's tables and the results table have a shape for a manuscript."""
    in_results = [column.benchmark.name for column in training.results.columns.values()] if training.results else []
    others = sorted(data.benchmarks.keys() - {DEFAULT_BENCHMARK, *in_results})
    if not others or MANUSCRIPT_SUFFIXES.keys().isdisjoint(options.table_formats):
        return []
    return [
        f"--table-format wrote no table of {listed(others)}. To get one, add --baseline RUN, or run "
        f"`spatialiq matrix --benchmark {others[0]} --output results.tex`."
    ]


def _check_stored_tables(options: ReportOptions, folder: Folder, recorded: Provenance) -> list[str]:
    """Check that a stage which writes no tables has some to work from. Return notes for the user."""
    options.check_groups(
        [*outputs.groups(), *(group for each in recorded.benchmarks.values() for group in each.groups)]
    )
    if not (paper_tables.has_tables(folder) or folder.has(benchmark_files.OVERVIEW_FILE)):
        raise SpatialIQError(
            f"{folder.path} has no tables for --stage {options.stage}. Write them with --stage analysis."
        )
    if not options.input_dir:
        return []
    return [f"--stage {options.stage} works from the tables in {folder.path}, so {options.input_dir} was not read."]


def _plan_benchmark_figures(
    benchmarks: list[str], options: ReportOptions, folder: Folder, recorded: Provenance
) -> list[FigureSpec]:
    return [
        figure
        for name in benchmarks
        if not options.narrow(recorded.benchmarks[name].groups)
        for figure in benchmark_files.plan_figures(folder, name, recorded)
    ]


def _note_simulation(recorded: Provenance) -> list[str]:
    notice = provenance.describe_simulation(
        [*recorded.runs, *(run for runs in recorded.groups.values() for run in runs)]
    )
    return [f"{notice}: the page, the figures and the manifest say so."] if notice else []
