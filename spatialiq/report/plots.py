"""The figure that `--plot` draws of a result, as a file."""

from functools import partial
from pathlib import Path

from spatialiq.figures import format_of
from spatialiq.figures.diagnosis import draw_diagnosis
from spatialiq.figures.render import Header, render_figure
from spatialiq.figures.results import draw_results
from spatialiq.figures.training import draw_trend
from spatialiq.output.dataframes import to_dataframe
from spatialiq.paths import write_atomically
from spatialiq.queries.diagnosis import Diagnosis
from spatialiq.queries.matrix import Matrix
from spatialiq.queries.trend import Trend

Drawable = Diagnosis | Matrix | Trend


def save_plot(result: Drawable, path: Path) -> list[str]:
    """Draw the result, and return notes for the user."""
    form, table = format_of(path), to_dataframe(result.to_table())
    if isinstance(result, Diagnosis):
        draw = partial(draw_diagnosis, table, result.benchmark)
    else:
        draw = partial(draw_results if isinstance(result, Matrix) else draw_trend, table)
    header = Header(
        result.title,
        lead=result.verdict,
        remarks=" ".join(note.text.replace("`", "") for note in result.notes),
        notice="Simulated data" if result.is_simulated else "",
    )
    rendered = render_figure(draw, header, [form])
    write_atomically(path, rendered.files[form])
    return rendered.notes
