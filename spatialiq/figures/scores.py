"""The two figures that every benchmark gets: its scores by task, and its headline score by factor."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pandas import DataFrame

from spatialiq.escapes import one_line
from spatialiq.figures.bars import Panel, arrange_panels, make_rate_scale, name_panels
from spatialiq.figures.curves import Curves, arrange_lines, choose_ceiling, make_factor_panel, name_line_panels
from spatialiq.figures.layout import Chart
from spatialiq.figures.run_styles import Run, RunStyles, mark_run, tell_apart
from spatialiq.figures.tables import rename_runs, select_estimates, with_floats
from spatialiq.phrases import count, natural

_MOST_TASKS = 24
_MOST_FACTORS = 12
_MOST_LEVELS = 16
_MOST_RUNS = 60
_DEGREES = ("easy", "low", "small", "medium", "moderate", "hard", "high", "large")  # Such levels go in this order.


def draw_scores_by_task(accuracy: DataFrame, styles: RunStyles) -> Chart:
    """Draw a panel for each task. The table's first task is the headline, which orders the runs."""
    table = _prepare(accuracy)
    chosen = table[table["is_drawn"]] if table["is_drawn"].any() else table
    tasks = list(chosen["task"].unique()[:_MOST_TASKS])
    scale, panels = make_rate_scale("Score"), []
    for task in tasks:
        rows = table[table["task"] == task]
        estimates = _select_scores(rows, "model").assign(is_partial=rows["is_partial"].to_numpy())
        panels.append(Panel(rows["task_name"].iloc[0], scale, estimates, is_headline=task == table["task"].iloc[0]))
    is_drawn = table["task"].isin(tasks)
    table["is_partial"] &= is_drawn
    runs, left_out = _choose_runs(table, panels[0].estimates["value"].to_dict(), styles)

    sentences = ["Whiskers are clustered 95% intervals, cut off at 0 and 100%.", *left_out]
    if not is_drawn.all():
        sentences.append(f"Only {len(tasks)} of the {table['task'].nunique()} tasks are drawn.")
    if table["is_partial"].any():
        sentences.append("A † marks a partial score, which lacks items or a task that other runs have.")
    return Chart(arrange_panels(panels, runs), " ".join(sentences), name_panels(panels, runs))


def draw_scores_by_factor(slices: DataFrame, styles: RunStyles) -> Chart:
    """Draw a panel for each factor, for the table's first task."""
    table = with_floats(_prepare(slices), ["position", "n"])
    table = table[table["task"] == table["task"].iloc[0]]
    totals = table.assign(correct=table["accuracy"] * table["n"]).groupby("model")[["correct", "n"]].sum()
    runs, left_out = _choose_runs(table, (totals["correct"] / totals["n"]).to_dict(), styles)
    # In the order of their names, the checkpoints of one training run tend to share a panel.
    runs.sort(key=lambda run: (not run.style.is_human, natural(run.model)))
    modalities = dict(zip(table["model"], table["modality"], strict=True)) if "modality" in table else {}
    by_modality = defaultdict(list)
    for run in runs:
        by_modality[modalities.get(run.model)].append(run)

    sentences = [
        "Vertical lines are clustered 95% intervals, cut off at 0 and 100%. Runs are set slightly apart within each "
        "level, and a run has no mark at a level where it has no score.",
        *left_out,
    ]
    if len(table) < len(slices):
        sentences.append(f"Only {table['task_name'].iloc[0]} is drawn.")
    by_factor = [rows for _, rows in table.groupby("factor", sort=False)]
    if len(by_factor) > _MOST_FACTORS:
        sentences.append(f"Only the first {_MOST_FACTORS} of the {len(by_factor)} factors are drawn.")
    factors = []
    for rows in by_factor[:_MOST_FACTORS]:
        factors.append(curves := _make_curves(rows))
        if (n_levels := rows["level"].nunique()) > len(curves.levels):
            sentences.append(f"{curves.name} shows only the {len(curves.levels)} commonest of its {n_levels} levels.")
    if table["is_partial"].any():
        sentences.append("A partial run lacks items or a task that other runs have.")
    ceiling = choose_ceiling(table[["accuracy", "ci_high"]])
    panels = [make_factor_panel(curves, table["task_name"].iloc[0], ceiling) for curves in factors]
    return Chart(arrange_lines(panels, list(by_modality.values())), " ".join(sentences), name_line_panels(panels, runs))


def _prepare(table: DataFrame) -> DataFrame:
    """Return the table with each run as a model of its own, since a model may have several runs."""
    table = with_floats(table, ["accuracy", "ci_low", "ci_high"])
    is_partial, names = table.get("is_partial", False), rename_runs(table, "run")
    return table.assign(owner=table["model"], model=table["run"], display_name=names, is_partial=is_partial).astype(
        {"is_partial": bool}
    )


def _select_scores(rows: DataFrame, by: str) -> DataFrame:
    return select_estimates(rows, "accuracy", "ci_low", "ci_high", by=by).clip(0, 1)


def _choose_runs(table: DataFrame, scores: Mapping[Any, float], styles: RunStyles) -> tuple[list[Run], list[str]]:
    """Return the runs to draw, and a sentence for the caption if they are not all of them."""
    partial = set(table["model"][table["is_partial"]])
    runs = [mark_run(run, "partial") if run.model in partial else run for run in styles.list_runs(table, scores)]
    # The first task is the one that orders the runs, and a partial score on it earns no place among the others.
    unranked = set(table["model"][table["is_partial"] & (table["task"] == table["task"].iloc[0])])
    runs.sort(key=lambda run: run.model in unranked)
    if len(runs) <= _MOST_RUNS:
        return runs, []
    verb = "is" if len(runs) == _MOST_RUNS + 1 else "are"
    return tell_apart(runs[:_MOST_RUNS]), [
        f"The {count(len(runs) - _MOST_RUNS, 'run')} that scored lowest {verb} left out."
    ]


def _make_curves(rows: DataFrame) -> Curves:
    is_ordered = bool(rows["position"].notna().all())
    sizes = rows.sort_values("position", kind="stable").groupby("level", sort=False)["n"].sum()
    commonest = set(sizes.nlargest(_MOST_LEVELS).index)
    by_model = {str(model): _select_scores(own, "level") for model, own in rows.groupby("model")}
    levels = [level for level in sizes.index if level in commonest]
    if all(level.casefold() in _DEGREES for level in levels):
        levels.sort(key=lambda level: _DEGREES.index(level.casefold()))
    return Curves(one_line(rows["factor_name"].iloc[0]), levels, by_model, is_ordered)
