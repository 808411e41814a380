"""A screen as Markdown or LaTeX, to paste into a message or a manuscript."""

from collections.abc import Iterable

from spatialiq.escapes import for_latex, for_markdown, printable
from spatialiq.output import markup
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen, Styled

# A cell keeps only these two styles. The others are for a terminal's colours.
_CELL_MARKS = {"best": "bold", "tied": "underline"}


class Document(Screen):
    def __init__(self, form: str) -> None:
        self._is_latex = form == "latex"
        self._blocks: list[str] = []

    def paragraph(self, text: str, style: str = "", indent: int = 0) -> None:
        self._blocks.append(self._marked(text, style) + "\n")

    def code(self, text: str) -> None:
        lines = printable(text).splitlines()
        self._blocks.append("".join(f"{'% ' if self._is_latex else '    '}{line}\n" for line in lines))

    def blank_line(self) -> None:
        """Blocks are set apart anyway."""

    def mark_best(self, text: str) -> Cell:
        return text, "best"

    def mark_tied(self, text: str) -> Cell:
        return text, "tied"

    def describe_marks(self) -> tuple[str, str]:
        return "Bold", "Underlined" if self._is_latex else "Italic"

    def text(self) -> str:
        if self._is_latex:
            return "".join(f"\\par\\medskip\\noindent\n{block}" for block in self._blocks) + "\\par\n"
        return "\n".join(self._blocks)

    def as_float(self, label: str, caption: str, notes: Iterable[str]) -> str:
        """Return the tables drawn so far as a numbered LaTeX table."""
        return markup.latex_float(label, for_latex(caption), "".join(self._blocks), map(for_latex, notes))

    def _table(
        self, headings: list[str], is_numeric: list[bool], rows: list[list[Styled]], indent: int, is_keyed: bool
    ) -> None:
        frame = markup.latex_tabular if self._is_latex else markup.markdown_table
        marked = ([self._marked(words, _CELL_MARKS.get(style, "")) for words, style in row] for row in rows)
        self._blocks.append(
            "".join(frame((self._marked(each.replace("\n", " ")) for each in headings), is_numeric, marked))
        )

    def _marked(self, text: str, style: str = "") -> str:
        escaped = (for_latex if self._is_latex else for_markdown)(text.replace(NO_STAR, "").strip())
        if self._is_latex and text.endswith(NO_STAR) and text[:-1][-1:].isdecimal():
            escaped += r"\phantom{*}"
        if style == "underline":
            return f"\\underline{{{escaped}}}" if self._is_latex else f"*{escaped}*"
        if "bold" not in style or not escaped:
            return escaped
        return f"\\textbf{{{escaped}}}" if self._is_latex else f"**{escaped}**"
