"""The frame of a table in Markdown and in LaTeX, around cells that are already escaped."""

from collections.abc import Iterable, Iterator, Sequence


def markdown_table(headings: Iterable[str], is_numeric: Sequence[bool], rows: Iterable[list[str]]) -> Iterator[str]:
    yield _markdown_row(headings)
    yield _markdown_row("---:" if is_right else "---" for is_right in is_numeric)
    yield from map(_markdown_row, rows)


def latex_tabular(headings: Iterable[str], is_numeric: Sequence[bool], rows: Iterable[list[str]]) -> Iterator[str]:
    """The table needs booktabs. An empty row draws a rule."""
    yield f"\\begin{{tabular}}{{{''.join('r' if is_right else 'l' for is_right in is_numeric)}}}\n\\toprule\n"
    yield _latex_row(headings) + "\\midrule\n"
    for row in rows:
        # The braces keep a row that starts with a parenthesis from being read as the rule's argument.
        guard = "{}" if row and row[0].startswith("(") else ""
        yield guard + _latex_row(row) if row else "\\midrule\n"
    yield "\\bottomrule\n\\end{tabular}\n"


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + " \\\\\n"
