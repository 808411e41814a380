"""Filling the templates."""

import base64
import hashlib
import html
import re
from collections.abc import Callable
from importlib import resources
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from spatialiq import phrases
from spatialiq.escapes import printable
from spatialiq.queries import cautions, check, diagnose
from spatialiq.queries.runs import full_name
from spatialiq.report.folder import Folder
from spatialiq.report.html import diagram, entries
from spatialiq.report.html.findings import GROUP_TITLES, Findings
from spatialiq.report.pictures import Picture
from spatialiq.report.provenance import FILE_NAME, Provenance, simulation_notice
from spatialiq.report.request import Request
from spatialiq.table import Record
from spatialiq.warehouse.run_names import run_name


def draft(findings: Findings, folder: Folder, request: Request, recorded: Provenance, drawn: set[str]) -> str:
    """The page without its pictures, which may not be ready. `drawn` names the figures that it will have."""
    paper = {
        group: found
        for group in [*GROUP_TITLES, None]
        if findings.groups
        and group in (*request.rewritten, None)
        and (found := entries.of_paper(folder, group, recorded.groups, drawn))
    }
    recommended = [entries.of_view(name, table) for name, table in findings.tables.items() if table.rows]
    further = {name: entries.of_benchmark(folder, name) for name in findings.further}
    views = [entry.view for each in (recommended, *paper.values(), *further.values()) for entry in each]
    script = _asset("page.js")
    page = _environment().get_template("page.html")
    return page.render(
        findings=findings,
        cards=_cards_by_group(findings),
        paper=paper,
        recommended=recommended,
        further=further,
        definitions=entries.all_read_by(views, keeping=[] if recommended else ["analysis.accuracy"]),
        provenance_hash=folder.fingerprint(FILE_NAME),
        provenance=recorded,
        notice=simulation_notice(list(findings.runs.values())),
        only_groups=[] if request.is_of_all_groups else request.groups,
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def with_pictures(page: str, picture_of: Callable[[str], Picture]) -> bytes:
    def filled(place: re.Match[str]) -> str:
        picture = picture_of(html.unescape(place[1]))
        return (
            f'<img data-png="{picture.png_sha256}" width="{picture.width}" height="{picture.height}" '
            f'src="{picture.source}" style="--width: {picture.width}px"'
        )

    return re.sub(r'<img data-figure="([^"]+)"', filled, page).encode()


def _cards_by_group(findings: Findings) -> dict[str, list[Record]]:
    """Each run once, under its first group, in the order of that group's board."""
    cards: dict[str, list[Record]] = {}
    placed: set[int] = set()
    for group, runs in findings.groups.items():
        ranks = {
            row["run_id"]: row["rank"] for anchor, _, board in findings.boards if anchor == group for row in board.rows
        }
        new = [run for run in runs if run["run_id"] not in placed]
        placed |= {run["run_id"] for run in new}
        if new:
            cards[group] = sorted(new, key=lambda run: ranks.get(run["run_id"], len(runs) + 1))
    return cards


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(str(__package__), "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_finalized,
    )
    environment.globals |= {
        "check": check,
        "diagnose": diagnose,
        "diagram": diagram,
        "entries": entries,
        "group_titles": GROUP_TITLES,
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
    environment.tests |= {"renamed": _is_renamed, "said_elsewhere": cautions.is_of_warnings_or_simulation}
    return environment


def _is_renamed(run: Record) -> bool:
    """Whether its display name says more than its id."""
    return len({re.sub(r"[ _-]", "", run[key]).casefold() for key in ("model", "display_name")}) > 1


def _finalized(value: Any) -> Any:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("templates", name).read_text(encoding="utf-8")
