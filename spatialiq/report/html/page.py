"""Filling the templates."""

import base64
import hashlib
import io
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

from spatialiq import phrases
from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.escapes import printable
from spatialiq.output.screens.matrix import describe_matrix, format_score
from spatialiq.output.screens.trend import describe_best
from spatialiq.queries.caveats import describe_clustering, describe_correction
from spatialiq.queries.check import check_runs
from spatialiq.queries.runs import full_name
from spatialiq.queries.score_notes import describe_gap
from spatialiq.report.benchmark_files import path_in
from spatialiq.report.data import ReportData
from spatialiq.report.figures import count_workers
from spatialiq.report.folder import Folder
from spatialiq.report.html import cards, entries, grid
from spatialiq.report.html.content import gather_content, list_cautions, list_overview_rows
from spatialiq.report.provenance import Provenance, describe_simulation
from spatialiq.report.training import Training
from spatialiq.warehouse.runs import Run, run_name


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    url: str


def render_page(
    data: ReportData,
    training: Training,
    folder: Folder,
    recorded: Provenance,
    paper_groups: list[str],
    drawn: Collection[str],
) -> bytes:
    """`paper_groups` are those whose tables this report wrote, and `drawn` names its figures' files."""
    png_files = [name for name in drawn if name.endswith(".png")]
    with ThreadPoolExecutor(count_workers(len(png_files))) as threads:
        pictures = threads.map(_shrink, map(folder.read, png_files))
        contents = gather_content(data, folder, drawn)
        checks = check_runs(data.all_runs, data.shown_runs)
    paper, paper_cautions = {}, {}
    if part := data.benchmarks.get(DEFAULT_BENCHMARK):
        titles = {group.group: group.title for group in part.benchmark.listed_groups if group.group in paper_groups}
        for group, title in [*titles.items(), (None, "The tasks")]:
            if part.shown_runs and (found := entries.list_paper_entries(folder, group, recorded, drawn)):
                paper[title] = found
                paper_cautions[title] = list_cautions(contents[0], part.groups[group] if group else [])
    all_entries = [entry for found in (*(content.entries for content in contents), *paper.values()) for entry in found]
    script = _read_asset("page.js")
    template = _make_environment().get_template("page.html")
    return template.render(
        contents=contents,
        n_runs=len(data.shown_runs),
        is_limited=data.is_limited,
        notice=describe_simulation(data.shown_runs),
        training=training,
        checks=checks,
        paper=paper,
        paper_cautions=paper_cautions,
        overview=list_overview_rows(contents),
        pictures=dict(zip(png_files, pictures, strict=True)),
        sources=entries.list_all_sources([entry.view for entry in all_entries]),
        provenance=recorded,
        style=Markup(_read_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    ).encode()


def _shrink(png: bytes) -> Picture:
    """At half the size and in 256 colours, a figure is as sharp on a screen and takes a tenth of the bytes."""
    with Image.open(io.BytesIO(png)) as image:
        small = image.convert("RGB").reduce(2).quantize(method=Image.Quantize.MAXCOVERAGE)
    file = io.BytesIO()
    small.save(file, "png")
    return Picture(small.width, small.height, grid.make_data_url("image/png", file.getvalue()))


def _make_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(str(__package__), "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_make_printable,
    )
    environment.globals |= {
        "cards": cards,
        "describe_best": describe_best,
        "describe_clustering": describe_clustering,
        "describe_correction": describe_correction,
        "describe_gap": describe_gap,
        "describe_matrix": describe_matrix,
        "format_score": format_score,
        "list_sources": entries.list_sources,
        "make_download": grid.make_download,
        "make_grid": grid.make_grid,
        "path_in": path_in,
    }
    environment.filters |= {
        "count": phrases.count,
        "full_name": full_name,
        "listed": phrases.listed,
        "percent": phrases.percent,
        "points": lambda rate: f"{100 * rate:z.1f}",
        "run_name": run_name,
        "thousands": "{:,}".format,
    }
    environment.tests["renamed"] = _is_renamed
    return environment


def _is_renamed(run: Run) -> bool:
    """Say whether its display name says more than its id."""
    return len({re.sub(r"[ _-]", "", name).casefold() for name in (run.model, run.display_name)}) > 1


def _make_printable(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _read_asset(name: str) -> str:
    return resources.files(__package__).joinpath("templates", name).read_text(encoding="utf-8")
