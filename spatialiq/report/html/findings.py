"""What the page asks of the warehouse, beyond the tables in the output folder."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.queries.answer import Answer
from spatialiq.queries.cautions import warnings_on
from spatialiq.queries.check import check_runs
from spatialiq.queries.diagnose import diagnose_runs
from spatialiq.queries.leaderboard import rank
from spatialiq.report import benchmarks
from spatialiq.report.cache import Cache
from spatialiq.report.request import Request
from spatialiq.report.source import Source
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.run_names import condition_tags

UNGROUPED = "other"
GROUP_TITLES = {
    "text": "Text answers, without the checkpoints",
    "trained_text": "Trained checkpoints",
    "mcq5": "Five choices",
    "mcq345": "Three, four and five choices",
    "image": "Edited images",
    UNGROUPED: "Runs in none of the paper's groups",
}
_PER_RUN_VIEWS = ("accuracy", "hierarchy", "camera_effects", "distractors")
_DEPENDENCE = (
    "from analysis.dependence where pool in (select pool from derived.pool_runs where list_contains(?, run_id))"
)


@dataclass(frozen=True)
class Findings:
    runs: dict[int, Record]
    groups: dict[str, list[Record]]  # Spatial-IQ's runs, for each group that has any, in reading order.
    further: dict[str, list[Record]]  # The runs of each other benchmark.
    titles: dict[str, str]  # Of the benchmarks.
    boards: list[tuple[str, str, Answer]]  # Each with its anchor and title.
    overview: list[Record]  # Empty for a single benchmark.
    checks: Answer
    diagnoses: dict[int, Answer]  # By run.
    tables: dict[str, Table]  # Views of `analysis`.
    is_limited: bool


def gather(source: Source, request: Request, cache: Cache) -> Findings:
    groups = _groups(source, request)
    further = {
        name: [run for run in source.runs if run["benchmark"] == name]
        for name in (benchmarks.further(source) if request.is_of_all_groups else [])
    }
    with_cards = {run["run_id"]: run for runs in groups.values() for run in runs}
    shown = with_cards | {run["run_id"]: run for runs in further.values() for run in runs}
    titles = dict(
        fetch(
            source.whole, "select benchmark, title from derived.benchmarks order by benchmark != 'spatial_iq', title"
        ).rows
    )
    headlines = fetch(source.whole, "from analysis.overview where list_contains(?, run_id)", [list(shown)]).records()
    scored = {row["run_id"] for row in headlines}
    sets = [(group, GROUP_TITLES[group], runs) for group, runs in groups.items()]
    sets += [(f"of-{name}", titles[name], runs) for name, runs in further.items()]
    checks = check_runs(source.whole, list(shown.values()))
    return Findings(
        runs=shown,
        groups=groups,
        further=further,
        titles=titles,
        boards=[
            (anchor, title, rank(source.whole, runs, recall=partial(cache.recalled, f"board {anchor}")))
            for anchor, title, runs in sets
            if any(run["run_id"] in scored for run in runs)
        ],
        overview=_overview(source.whole, headlines) if len({row["benchmark"] for row in headlines}) > 1 else [],
        checks=checks,
        diagnoses=diagnose_runs(source.whole, list(with_cards.values())),
        tables={
            f"analysis.{view}": fetch(
                source.whole, f"from analysis.{view} where list_contains(?, run_id)", [[*with_cards]]
            )
            for view in _PER_RUN_VIEWS
        }
        | {"analysis.dependence": fetch(source.pooled, _DEPENDENCE, [[*with_cards]])},
        is_limited=source.is_limited,
    )


def _groups(source: Source, request: Request) -> dict[str, list[Record]]:
    grouped = {run_id for _, run_id in source.members}
    runs = [run for run in source.runs if run["benchmark"] == DEFAULT_BENCHMARK]
    found = {group: [run for run in runs if (group, run["run_id"]) in source.members] for group in request.groups}
    found[UNGROUPED] = [run for run in runs if run["run_id"] not in grouped and request.is_of_all_groups]
    return {group: found[group] for group in GROUP_TITLES if found.get(group)}


def _overview(connection: Connection, headlines: list[Record]) -> list[Record]:
    warned = {
        run_id
        for task in {row["task"] for row in headlines}
        for run_id in warnings_on(
            connection, [row for row in headlines if row["task"] == task], [task], with_coverage=True
        )
    }
    modalities = {(row["benchmark"], row["modality"]) for row in headlines}
    has_several = Counter(benchmark for benchmark, _ in modalities)
    return [
        row
        | {"tags": " ".join([row["modality"]] * (has_several[row["benchmark"]] > 1) + condition_tags(row))}
        | {"is_warned": row["run_id"] in warned}
        for row in sorted(headlines, key=lambda row: row["modality"] != "text")
    ]
