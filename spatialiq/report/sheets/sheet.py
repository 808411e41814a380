"""Making a sheet's HTML."""

from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count
from spatialiq.queries.item_answers import ItemAnswers
from spatialiq.queries.item_sheet import Listable, gather_sheet
from spatialiq.report.html import templating
from spatialiq.report.sheets import DEFAULT_LIMIT
from spatialiq.report.sheets.images import ImageFolder

_LONGEST_REPLY = 4000


def render_sheet(warehouse: Path, result: Listable, images: Path | None, limit: int | None) -> tuple[str, list[str]]:
    """Return the HTML, and notes on what it lacks."""
    if limit is not None and limit < 1:
        raise SpatialIQError(f"A sheet's limit is a number of items from 1 up, not {limit}.")
    folder = ImageFolder(images) if images else None
    sheet, notes = gather_sheet(warehouse, result, limit or DEFAULT_LIMIT), []
    if len(sheet.items) < sheet.n_listed:
        notes.append(f"The sheet has the first {len(sheet.items):,} of {sheet.n_listed:,} rows. --limit sets how many.")
    pictures = {each.item: folder.find(each.item, each.attributes) for each in sheet.items} if folder else {}
    if n_lacking := sum(not each.by_file for each in pictures.values()):
        lacking = result.benchmark.count_items(n_lacking)
        notes.append(f"No picture was found for {lacking} of {len(pictures):,}. Each says what was looked for.")
    if n_by_id := sum(each.is_by_id for each in pictures.values()):
        by_id = result.benchmark.count_items(n_by_id)
        notes.append(f"No attribute names a picture for {by_id}, so the files named like their ids are shown.")
    if folder and folder.n_outside:
        notes.append(f"Left out, as links that lead out of the folder: {count(folder.n_outside, 'picture')}.")
    # The sheet of one item is where a reply can be read whole.
    functions = {"shorten": str if isinstance(result, ItemAnswers) else _shorten}
    html = templating.render(
        "sheet.html",
        styles=["base.css", "sheet.css"],
        scripts=["sheet.js"],
        functions=functions,
        title=result.title,
        notice="Simulated data" if result.is_simulated else "",
        sheet=sheet,
        pictures=pictures,
        notes=[*(note.text for note in result.notes if note.kind not in ("advice", "simulated")), *notes],
    )
    return html, notes


def _shorten(reply: str) -> str:
    """Keep both ends of a long reply, since the answer usually comes last."""
    if len(reply) <= _LONGEST_REPLY:
        return reply
    half = _LONGEST_REPLY // 2
    gap = f"[{len(reply) - 2 * half:,} characters are left out. The sheet of this one item has them.]"
    return f"{reply[:half]}\n{gap}\n{reply[-half:]}"
