"""The figure of an answer, as a file."""

from pathlib import Path

from spatialiq.figures import format_of, hierarchy, style, trend
from spatialiq.paths import write_atomically
from spatialiq.queries.answer import Answer

_CHARTS = {"hierarchy": hierarchy.draw, "trend": trend.draw}


def save(answer: Answer, chart: str, path: Path) -> list[str]:
    """Returns notes for the user."""
    with style.applied() as notes:
        page = _CHARTS[chart](answer)
        page.caption = " ".join([answer.verdict, page.caption, *answer.notes])
        page.finish(answer.title, "Simulated data" if answer.is_simulated else "")
        content = page.render(format_of(path), {})
    write_atomically(path, content)
    return notes
