"""Gathering all that the page says, and filling its templates."""

import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.output.screens.matrix import describe_matrix, format_score
from spatialiq.output.screens.trend import describe_best
from spatialiq.queries.causes import list_causes
from spatialiq.queries.caveats import describe_clustering, describe_correction
from spatialiq.queries.check import check_runs
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.runs import full_name
from spatialiq.queries.score_notes import describe_gap
from spatialiq.report.benchmark_files import path_in
from spatialiq.report.data import ReportData
from spatialiq.report.figures import count_workers
from spatialiq.report.folder import Folder
from spatialiq.report.html import cards, entries, grid, index, packing, pairs, templating
from spatialiq.report.html.commands import Commands
from spatialiq.report.html.comparisons import compare_for_page
from spatialiq.report.html.content import gather_content, list_cautions, list_overview_rows
from spatialiq.report.html.sources import find_sources
from spatialiq.report.provenance import Provenance, describe_simulation
from spatialiq.report.training import Training
from spatialiq.warehouse.runs import Run, run_name


def render_page(
    data: ReportData,
    training: Training,
    folder: Folder,
    recorded: Provenance,
    paper_groups: list[str],
    drawn: Collection[str],
) -> bytes:
    """`paper_groups` are those whose tables this report wrote, and `drawn` names its figures' files."""
    png_files, known = [name for name in drawn if name.endswith(".png")], RunNames(data.all_runs)
    commands = Commands(data.warehouse, known)
    with ThreadPoolExecutor(count_workers(len(png_files))) as threads:
        pictures = threads.map(packing.shrink_figure, map(folder.read, png_files))
        contents = gather_content(data, known.recipes, commands, folder, drawn)
        checks = check_runs(data.all_runs, data.shown_runs)
        comparisons = {}
        for content in contents:
            baseline = data.benchmarks[content.benchmark.name].baseline
            if found := compare_for_page(data.all_runs, content, known.recipes, baseline, commands):
                comparisons[content.benchmark.name] = found
    paper, paper_cautions = {}, {}
    if (part := data.benchmarks.get(DEFAULT_BENCHMARK)) and part.shown_runs:
        titles = {group.group: group.title for group in part.benchmark.listed_groups if group.group in paper_groups}
        for group, title in [*titles.items(), (None, "The tasks")]:
            if tables := entries.list_paper_entries(data, folder, group, recorded, drawn, commands):
                paper[title] = tables
                paper_cautions[title] = list_cautions(contents[0], part.groups[group] if group else [])
    paper_entries = [entry for tables in paper.values() for entry in tables]
    all_entries = [*(entry for content in contents for entry in content.entries), *paper_entries]
    return templating.render(
        "page.html",
        styles=["base.css", "page.css"],
        scripts=["page.js", "tables.js", "compare.js"],
        functions=_FUNCTIONS,
        contents=contents,
        n_runs=len(data.shown_runs),
        is_limited=data.is_limited,
        is_of_folder=data.warehouse is None,
        notice=describe_simulation(data.shown_runs),
        training=training,
        checks=checks,
        comparisons=comparisons,
        paper=paper,
        paper_cautions=paper_cautions,
        overview=list_overview_rows(contents),
        listings=index.list_contents(contents, training, paper_entries),
        pictures=packing.keep_within_budget(dict(zip(png_files, pictures, strict=True))),
        sources=find_sources(data, training, commands),
        definitions=entries.list_definitions([entry.view for entry in all_entries]),
        provenance=recorded,
    ).encode()


def _is_renamed(run: Run) -> bool:
    """Say whether its display name says more than its id."""
    return len({re.sub(r"[ _-]", "", name).casefold() for name in (run.model, run.display_name)}) > 1


_FUNCTIONS = {
    "cards": cards,
    "describe_best": describe_best,
    "describe_clustering": describe_clustering,
    "describe_correction": describe_correction,
    "describe_gap": describe_gap,
    "describe_matrix": describe_matrix,
    "format_score": format_score,
    "full_name": full_name,
    "is_renamed": _is_renamed,
    "list_causes": list_causes,
    "list_reads": entries.list_reads,
    "make_download": grid.make_download,
    "make_grid": grid.make_grid,
    "pairs": pairs,
    "path_in": path_in,
    "run_name": run_name,
}
