"""The distractors that some run picks more often than chance, with every run's share of them."""

import math

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart
from spatialiq.figures.paper.names import name_tasks
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.text import format_whole_percent


def draw_preferences(table: DataFrame, benchmark: Benchmark, styles: RunStyles, *, is_adjusted: bool) -> Chart:
    """Adjusting for chance makes runs with different numbers of choices comparable."""
    table = table.assign(share=table["chance_adjusted_preference" if is_adjusted else "raw_proportion"])
    favoured, heading = table[table["displayed_in_figure"]], ""
    if favoured.empty:
        heading = "No wrong answer is picked more often than chance. These are each task's commonest."
        favoured = table.loc[table.groupby("source_task")["share"].idxmax()]
    names = {
        (row["source_task"], row["raw_label"]): _name_distractor(row["task_name"], row["reason"], row["raw_label"])
        for row in favoured.to_dict("records")
    }
    tasks = list(name_tasks(favoured, benchmark))
    distractors = sorted(names, key=lambda distractor: (tasks.index(distractor[0]), distractor[1]))
    shares = table.set_index(["model", "source_task", "raw_label"])["share"].to_dict()
    coloured = set(table[table["displayed_in_figure"]].set_index(["model", "source_task", "raw_label"]).index)
    chances = table.set_index(["model", "source_task"])["chance_level"].to_dict()

    def make_cell(model: str, task: str, label: str) -> Cell:
        if (model, task) not in chances:
            return Cell()
        chance = chances[model, task]
        never_picked = -chance / (1 - chance) if is_adjusted else 0
        share = shares.get((model, task, label), never_picked)
        return Cell(share if (model, task, label) in coloured else math.nan, format_whole_percent(share))

    measure = "Share of answers, adjusted so that 0% is chance" if is_adjusted else "Share of answers"
    highest = max(1, math.ceil(5 * favoured["share"].max())) / 5
    scale = ColourScale(measure, "Oranges", 0, highest, format_whole_percent)
    runs = styles.list_runs(table)
    cells = [[make_cell(run.model, *distractor) for run in runs] for distractor in distractors]
    return chart_heatmaps(
        [Heatmap(cells, [names[each] for each in distractors], [run.label for run in runs], scale, heading)],
        "A cell is coloured where the run picks that wrong answer more often than one option would be "
        "guessed (p < 0.05). Some kinds fill two options, so guessing alone can colour them. "
        "A dash: the run has no wrong answer recorded for the task.",
    )


def _name_distractor(task_name: str, reason: str, raw_label: str) -> str:
    _, filler_mark, number = raw_label.partition("_fallback_unique_")
    return f"{task_name}: {reason.lower()}" + (f" (filler {number})" if filler_mark else "")
