"""The frame of a table in Markdown and in LaTeX, around cells that are already escaped."""

import re
from collections.abc import Iterable, Iterator, Sequence

_FLOAT = r"""% Needs \usepackage{booktabs}. With graphicx too, it shrinks to fit the line.
\begin{table}[tbp]
\centering
\caption{<caption>}
\label{tab:<label>}
\smallskip
\footnotesize
\setlength{\tabcolsep}{4pt}
\sbox0{%
<tabular>}%
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi
\makebox[\linewidth]{\usebox0}
<notes>\end{table}
"""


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


def latex_float(label: str, caption: str, tabular: str, notes: Iterable[str] = ()) -> str:
    """Return a numbered table for a manuscript, with any notes beneath it."""
    parts = {
        "<label>": label,
        "<caption>": caption,
        "<tabular>": tabular.rstrip(),
        "<notes>": "".join(f"\\par\\smallskip\\raggedright {note}\n" for note in notes),
    }
    return re.sub("|".join(parts), lambda place: parts[place[0]], _FLOAT)


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + " \\\\\n"
