"""The figure of `matrix`: a heat map of the differences from a baseline, or of the scores if there is none."""

import math
from typing import Any

from pandas import DataFrame, Series

from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import with_floats
from spatialiq.phrases import count, points
from spatialiq.stats import SIGNIFICANCE


def draw_results(results: DataFrame) -> Chart:
    """Draw the table that `Warehouse.matrix` returns."""
    table = with_floats(results, ["accuracy", "difference", "p_holm"])
    names = dict(table[["model", "display_name"]].values)
    rows = RunStyles().name_runs((model, name, model) for model, name in names.items())
    if has_differences := table["difference"].notna().any():
        [baseline] = (row for row in rows if row.model == table["model"][table["is_baseline"]].iloc[0])
        rows.remove(baseline)
        is_compared = table["column_name"].isin(table["column_name"][table["difference"].notna()])
        scale = make_gain_scale(f"Points above {baseline.label}", table["difference"])
        sentences = [f"* p < 0.05 after Holm's correction for {int(table['n_tests'].max()):,} tests."]
        if n_empty := table["column_name"][~is_compared].nunique():
            sentences.append(f"Left out, with nothing to set against the baseline: {count(n_empty, 'column')}.")
        table = table[is_compared & ~table["is_baseline"]]
    else:
        scale = ColourScale("Score", "Blues", 0, 1, lambda tick: f"{100 * tick:.0f}%")
        sentences = ["Read down a column: the columns are not on one scale."]
    cells = {
        (row["model"], row["column_name"]): _show_difference(row) if has_differences else _show_score(row)
        for row in table.to_dict("records")
    }
    columns = list(table.sort_values("column_number", kind="stable")["column_name"].unique())
    if table["is_partial"].any():
        sentences.append("A † marks a partial score.")
    grid = [[cells.get((row.model, column), Cell()) for column in columns] for row in rows]
    return chart_heatmaps([Heatmap(grid, [row.label for row in rows], columns, scale)], " ".join(sentences))


def make_gain_scale(label: str, gains: Series) -> ColourScale:
    # The ticks either side of 0 then fall on whole points.
    reach = max(1, math.ceil(50 * gains.abs().max())) / 50
    return ColourScale(label, "RdBu", -reach, reach, lambda tick: f"{100 * tick:+z.0f}".replace("+0", "0"))


def _show_difference(row: dict[Any, Any]) -> Cell:
    if math.isnan(row["difference"]):
        return Cell()
    marks = ("*" if row["p_holm"] < SIGNIFICANCE else "") + ("†" if row["is_partial"] else "")
    return Cell(row["difference"], points(row["difference"]) + marks)


def _show_score(row: dict[Any, Any]) -> Cell:
    return Cell(row["accuracy"], f"{100 * row['accuracy']:z.1f}{'†' if row['is_partial'] else ''}")
