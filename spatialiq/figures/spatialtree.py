"""SpatialTree's own figures: heat maps of the correlations between abilities, and of what training transfers."""

import math

from pandas import DataFrame

from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart
from spatialiq.figures.results import make_gain_scale
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import with_floats
from spatialiq.figures.text import format_decimal, use_minus_sign
from spatialiq.phrases import points
from spatialiq.stats import SIGNIFICANCE

_CORRELATION = ColourScale("Pearson's r", "RdBu", -1, 1, lambda tick: format_decimal(tick, 1))


def draw_correlations(pairs: DataFrame, _styles: RunStyles) -> Chart:
    """Draw `spatialtree.ability_correlations` or `leaf_correlations`, whose first two columns name each pair."""
    table = with_floats(pairs, ["r", "p_fdr"])
    cells = {}
    for first, second, r, p_fdr in table[[*table.columns[:2], "r", "p_fdr"]].itertuples(index=False):
        if not math.isnan(r):
            star = "*" if p_fdr < SIGNIFICANCE else ""
            cells[first, second] = cells[second, first] = Cell(r, format_decimal(r, 2) + star)
    nodes = sorted({*table.iloc[:, 0], *table.iloc[:, 1]})
    labels = [f"{node.partition('/')[0]} {node.rpartition('/')[2]}" for node in nodes]
    grid = [[cells.get((row, column), Cell(text="" if row == column else "–")) for column in nodes] for row in nodes]
    fewest, most = table["n_runs"].min(), table["n_runs"].max()
    caption = (
        f"Each cell is across {most if fewest == most else f'{fewest} to {most}'} runs. "
        f"* p < 0.05 after correcting the false discovery rate over {table['p_fdr'].count():,} pairs. "
        "Abler models are better at most things, which alone makes r positive."
    )
    return chart_heatmaps([Heatmap(grid, labels, labels, _CORRELATION)], caption)


def draw_transfer(transfer: DataFrame, _styles: RunStyles) -> Chart:
    """Draw `spatialtree.transfer`, with a heat map for each base model."""
    table = with_floats(transfer[transfer["kind"] != "level"], ["gain", "ci_low", "ci_high"])
    scale, nodes, heatmaps = make_gain_scale("Points above the base", table["gain"]), list(table["node"].unique()), []
    for base, tuned in table.groupby("base", sort=False):
        cells, labels = {}, {}
        for row in tuned.to_dict("records"):
            marks = ("*" if row["ci_low"] > 0 or row["ci_high"] < 0 else "") + ("†" if row["is_partial"] else "")
            cells[row["run_id"], row["node"]] = Cell(row["gain"], use_minus_sign(points(row["gain"])) + marks)
            labels[row["run_id"]] = row["display_name"] + (f" ({row['trained_on']})" if row["trained_on"] else "")
        grid = [[cells.get((run, node), Cell()) for node in nodes] for run in labels]
        columns = [node.replace("/", " ") for node in nodes]
        heatmaps.append(Heatmap(grid, list(labels.values()), columns, scale, f"Tuned from {base}"))
    caption = "A * marks a gain whose 95% interval over items leaves out 0, with no correction for their number."
    partial = " A † marks a partial score." if table["is_partial"].any() else ""
    return chart_heatmaps(heatmaps, caption + partial)
