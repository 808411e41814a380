"""A results table, with a column for each benchmark or task."""

import textwrap
from collections.abc import Mapping

from spatialiq.output.screens.document import Document
from spatialiq.output.screens.numbers import starred_points
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.phrases import make_labels_unique
from spatialiq.queries.caveats import describe_correction
from spatialiq.queries.matrix import Matrix, make_title
from spatialiq.queries.matrix_columns import Entry

_DASH = "\N{EN DASH}"
_HEADING_WIDTH = 14


def draw_matrix(screen: Screen, matrix: Matrix) -> None:
    screen.blank_line()
    _draw_table(screen, matrix, {row: row for row in matrix.rows})
    screen.blank_line()
    screen.legend(describe_matrix(matrix, screen.describe_marks()))


def write_for_manuscript(matrix: Matrix, form: str) -> str:
    """Return the table as LaTeX or Markdown. Its rows go by their display names."""
    document, labels = Document(form), make_labels_unique(matrix.display_names)
    baseline = labels.get(matrix.baseline, matrix.baseline) if matrix.baseline else None
    title = make_title(matrix.columns.values(), baseline, matrix.measure)
    legend = describe_matrix(matrix, document.describe_marks(), baseline)
    notes = [note.text.replace("`", "") for note in matrix.notes]
    if form == "latex":
        _draw_table(document, matrix, labels)
        return document.as_float("results", f"{title}. {legend}", notes)
    document.title(title)
    _draw_table(document, matrix, labels)
    document.legend(legend)
    document.conclude(notes, matrix.verdict)
    return document.text()


def _draw_table(screen: Screen, matrix: Matrix, labels: Mapping[str, str]) -> None:
    headings: list[str] = []
    for name in matrix.columns:
        wrapped = "\n".join(textwrap.wrap(name, _HEADING_WIDTH, break_long_words=False, break_on_hyphens=False))
        # A heading that starts with `<` would be taken for that of a column of words.
        headings += [NO_STAR + wrapped, f"{NO_STAR}{wrapped}\ngain" if screen.splits_wide_tables else "Gain"]
    has_seeds = any(entry.score.n_seeds > 1 for entry in matrix.entries)
    rows = []
    for row in matrix.rows:
        entries = [column.entries.get(row) for column in matrix.columns.values()]
        seeds = sorted({entry.score.n_seeds for entry in entries if entry})
        cells = [cell for entry in entries for cell in (_score_cell(screen, entry), _gain_cell(entry))]
        rows.append([labels[row], "/".join(map(str, seeds)) if has_seeds else "", *cells])
    screen.table(["<Model", "Seeds", *headings], rows, is_keyed=True)


def describe_matrix(matrix: Matrix, marks: tuple[str, str], baseline_label: str | None = None) -> str:
    """Return the legend. `marks` say how the best, and those tied with it, are shown."""
    entries = matrix.entries
    sources = "items and seeds" if any(entry.score.n_seeds > 1 for entry in entries) else "items"
    error = f", ± one standard error over {sources}"
    has_ties = any(entry.is_tied_with_best and not entry.is_best for entry in entries)
    n_tests = max((entry.change.n_tests for entry in entries if entry.change), default=0)
    sentences = {
        f"Scores are in percent{error if any(entry.score.se for entry in entries) else ''}.": True,
        f"{marks[0]}: the best of its column.": any(entry.is_best for entry in entries),
        f"{marks[1]}: not significantly below it, after Holm's correction within the column.": has_ties,
        f"Gain: points above {baseline_label or matrix.baseline}, on the items that the two share. "
        f"* p < 0.05 {describe_correction(n_tests)}.": n_tests > 0,
        "† partial.": any(entry.score.is_partial for entry in entries),
        "! has a warning.": any(entry.warnings for entry in entries),
        f"{_DASH} no score.": len(entries) < len(matrix.rows) * len(matrix.columns),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def format_score(entry: Entry, warning_mark: str = "!") -> str:
    score = entry.score
    error = "" if score.se is None else f" ±{100 * score.se:.1f}"
    return (
        f"{100 * score.accuracy:z.1f}{error}{'†' if score.is_partial else ''}{warning_mark if entry.warnings else ''}"
    )


def _score_cell(screen: Screen, entry: Entry | None) -> Cell:
    if entry is None:
        return _DASH
    text = format_score(entry)
    return screen.mark_best(text) if entry.is_best else screen.mark_tied(text) if entry.is_tied_with_best else text


def _gain_cell(entry: Entry | None) -> Cell:
    return starred_points(entry.change) if entry and entry.change else ""
