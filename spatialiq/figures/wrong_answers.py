"""The distractors that some run picks more often than chance, for every run."""

import math

from spatialiq.figures.cells import Row, Rows, number, percent, tasks_in, where
from spatialiq.figures.heatmap import Cell, Shading, draw_heatmap, draw_key
from spatialiq.figures.page import Page, width_of
from spatialiq.figures.runs import Cast, in_even_sets


def preferences(rows: Rows, cast: Cast, *, adjusted: bool) -> Page:
    """With `adjusted`, runs with different numbers of choices are made comparable."""
    column = "chance_adjusted_preference" if adjusted else "raw_proportion"
    measure = "Share of answers, adjusted so that 0% is chance" if adjusted else "Share of answers"
    page = Page(
        "A cell is coloured where the run picks that wrong answer more often than one option would be "
        "guessed (p < 0.05). Some kinds fill two options, so guessing alone can colour them. "
        "A dash: the run has no wrong answer recorded for the task."
    )
    favoured = where(rows, displayed_in_figure="True")
    if not favoured:
        page.heading("No wrong answer is picked more often than chance. These are each task's commonest.")
        favoured = [max(where(rows, source_task=task), key=lambda row: number(row[column])) for task in tasks_in(rows)]
    runs, tasks = cast.runs(rows), tasks_in(favoured)
    distractors = sorted(
        {(row["source_task"], row["raw_label"]): _name(row) for row in favoured}.items(),
        key=lambda entry: (list(tasks).index(entry[0][0]), entry[0][1]),
    )
    found = {(row["model"], row["source_task"], row["raw_label"]): row for row in rows}
    chance = {(row["model"], row["source_task"]): number(row["chance_level"]) for row in rows}

    def cell(model: str, task: str, label: str) -> Cell:
        if row := found.get((model, task, label)):
            share = number(row[column])
            return Cell(share if row["displayed_in_figure"] == "True" else math.nan, percent(share, 0))
        if (model, task) not in chance:
            return Cell()
        return Cell(text=percent(-chance[model, task] / (1 - chance[model, task]) if adjusted else 0, 0))

    labels = [name for _, name in distractors]
    highest = max(1, *(math.ceil(5 * number(row[column])) for row in favoured)) / 5
    shading = Shading(measure, "Oranges", 0, highest, lambda tick: percent(tick, 0))
    left = width_of(labels) + 0.1
    for shown in in_even_sets(runs, 16):
        cells = [[cell(run.model, *distractor) for run in shown] for distractor, _ in distractors]
        draw_heatmap(page, labels, [run.label for run in shown], cells, shading, left=left, cell_width=0.52)
    draw_key(page, shading, left)
    return page


def _name(row: Row) -> str:
    _, is_filler, which = row["raw_label"].partition("_fallback_unique_")
    return f"{row['task_name']}: {row['reason'].lower()}" + (f" (filler {which})" if is_filler else "")
