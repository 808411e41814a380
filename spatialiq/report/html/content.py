"""What the page says of each benchmark: its leaderboards, a diagnosis of each run, and its tables."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.queries.diagnose import diagnose_runs
from spatialiq.queries.diagnosis import Diagnosis
from spatialiq.queries.leaderboard import Leaderboard, rank_runs
from spatialiq.queries.recipes import Recipe
from spatialiq.queries.runs import list_default_arms, run_ids
from spatialiq.queries.score_notes import find_flags, list_warnings
from spatialiq.queries.scores import Score
from spatialiq.report.data import BenchmarkRuns, ReportData
from spatialiq.report.folder import Folder
from spatialiq.report.html import entries
from spatialiq.report.html.commands import Commands, Source
from spatialiq.report.html.entries import Entry
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run, condition_tags


@dataclass(frozen=True)
class RunSet:
    """A benchmark's recipes, one of its groups, or its runs that are in no group."""

    anchor: str
    title: str
    board: Leaderboard | None  # There is none if no run has a headline score.
    source: Source
    is_open: bool
    cards: list[Diagnosis]  # These are in the board's order. A run has its card in its first group only.


@dataclass(frozen=True)
class Headline:
    """A run's cell in the overview across benchmarks."""

    run: Run
    score: Score
    tags: str
    warnings: list[str]  # These are the names of the checks.
    has_caution: bool


@dataclass(frozen=True)
class BenchmarkContent:
    benchmark: Benchmark
    runs: list[Run]
    only_groups: list[str]
    run_sets: list[RunSet]
    headlines: list[Headline]
    entries: list[Entry]

    @property
    def slices(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.view.name == "analysis.slices"), None)

    @property
    def cards(self) -> list[Diagnosis]:
        return [card for run_set in self.run_sets for card in run_set.cards]


def gather_content(
    data: ReportData, recipes: list[Recipe], commands: Commands, folder: Folder, drawn: Collection[str]
) -> list[BenchmarkContent]:
    parts = [part for part in data.benchmarks.values() if part.shown_runs]
    run_views = entries.fetch_run_views(data)
    contents = []
    for part in parts:
        diagnoses = diagnose_runs(data.all_runs, part.shown_runs)
        contents.append(
            BenchmarkContent(
                benchmark=part.benchmark,
                runs=part.shown_runs,
                only_groups=part.only_groups,
                run_sets=_list_run_sets(data, part, diagnoses, recipes, commands, is_alone=len(parts) == 1),
                headlines=_list_headlines(data.all_runs, part.benchmark, diagnoses),
                entries=entries.list_benchmark_entries(data, part, run_views, folder, drawn, commands),
            )
        )
    return contents


def list_overview_rows(contents: list[BenchmarkContent]) -> list[list[Headline]]:
    """Return each model's headline scores. The models go by name, and those with only partial scores come last."""
    by_model = defaultdict(list)
    for headline in (headline for content in contents for headline in content.headlines):
        by_model[headline.run.display_name.lower()].append(headline)
    rows = [by_model[name] for name in sorted(by_model)]
    return sorted(rows, key=lambda row: all(headline.score.is_partial for headline in row))


def list_cautions(content: BenchmarkContent, runs: list[Run]) -> list[str]:
    """Return the cautions on any score of these runs, and the notes on those that are partial."""
    cards = (card for card in content.cards if card.run in runs)
    notes = (note for card in cards for note in card.notes if note.kind in ("caution", "partial"))
    return list(dict.fromkeys(note.text for note in notes))


def _list_run_sets(
    data: ReportData,
    part: BenchmarkRuns,
    diagnoses: list[Diagnosis],
    recipes: list[Recipe],
    commands: Commands,
    *,
    is_alone: bool,
) -> list[RunSet]:
    benchmark = part.benchmark
    scored = {diagnosis.run.run_id for diagnosis in diagnoses if benchmark.headline in diagnosis.scores}
    without_card = {diagnosis.run.run_id: diagnosis for diagnosis in diagnoses}
    run_sets: list[RunSet] = []

    def add(anchor: str, title: str, runs: list[Run], options: list[str], *, is_open: bool = False) -> None:
        """With these options, `leaderboard` takes the same runs. Without any, it needs their names."""
        has_scores = any(scored.issuperset(run_ids(run.members)) for run in runs)
        board = rank_runs(data.all_runs, runs) if has_scores else None
        ranked = [standing.run for standing in board.standings] if board else []
        owners = [] if "--recipes" in options else [*ranked, *runs]
        cards = [without_card.pop(run.run_id) for run in owners if run.run_id in without_card]
        names = [] if options and not data.is_limited else [commands.name(run) for run in runs]
        source = Source(
            commands.write("leaderboard", names, ["--benchmark", benchmark.name, *([] if names else options)])
        )
        run_sets.append(RunSet(anchor, title, board, source, is_open or not run_sets, cards))

    prefix = "" if is_alone else f"{benchmark.title}: "
    reported = set(run_ids(part.runs))
    arms = [arm for arm in list_default_arms(recipes, part.runs)[0] if reported.issuperset(run_ids(arm.members))]
    if not part.only_groups and any(len(arm.members) > 1 for arm in arms):
        add(f"{benchmark.name}---recipes", f"{prefix}Recipes, over their seeds", arms, ["--recipes", "--group", "all"])
    n_recipe_sets = len(run_sets)
    for group in benchmark.listed_groups:
        if part.groups[group.group] and group.group in (part.only_groups or part.groups):
            # Someone who trains a model looks for its checkpoints first.
            is_training = group.roles == ["checkpoint"]
            anchor, runs = f"{benchmark.name}--{group.group}", part.groups[group.group]
            add(anchor, prefix + group.title, runs, ["--group", group.group], is_open=is_training)
    if part.ungrouped_runs and not part.only_groups:
        if len(run_sets) > n_recipe_sets:
            add(benchmark.name, f"{prefix}Runs in no group", part.ungrouped_runs, [])
        else:
            add(benchmark.name, f"{prefix}Every run" if run_sets else benchmark.title, part.runs, ["--group", "all"])
    return run_sets


def _list_headlines(connection: Connection, benchmark: Benchmark, diagnoses: list[Diagnosis]) -> list[Headline]:
    runs = [diagnosis.run for diagnosis in diagnoses]
    warned = list_warnings(find_flags(connection, runs, [benchmark.headline]), runs)
    has_modalities = len({run.modality for run in runs}) > 1
    headlines = []
    for diagnosis in sorted(diagnoses, key=lambda diagnosis: diagnosis.run.modality != "text"):
        run = diagnosis.run
        modality = [run.modality] if has_modalities else []
        tags = [*modality, *([f"{run.n_choices} choices"] if run.n_choices else []), *condition_tags(run)]
        if score := diagnosis.scores.get(benchmark.headline):
            cautions = benchmark.find_cautions(run.modality, run.condition, [score.task, *score.scored_tasks])
            headlines.append(Headline(run, score, " ".join(tags), warned.get(run.run_id, []), bool(cautions)))
    return sorted(headlines, key=lambda headline: headline.score.is_partial)
