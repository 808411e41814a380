"""Text stays text. Names, labels and replies come from files, and each kind of output has its own dangers."""

import re

# Control characters but the newline, the marks that reorder text, and what no encoding or XML can hold.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Apostrophes count too, so that taking one off always gives the original.
_FORMULA = re.compile(r"'*\s*[=+@-]")
_NUMBER = re.compile(r" *[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)? *")
_MARKDOWN = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {each: f"\\{each}" for each in "\\`*_[]|$~#"})
_LATEX = str.maketrans(
    {each: f"\\{each}" for each in "{}$&#_%"}
    # After a row's end, a bracket or a star would be read as its argument.
    | {each: f"{{{each}}}" for each in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


def printable(text: str) -> str:
    """What could steer a terminal, or break a figure, is spelled out as in Python."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def for_markdown(text: str) -> str:
    return one_line(text).translate(_MARKDOWN)


def for_latex(text: str) -> str:
    return re.sub(r"([-,])(?=\1)", r"\1{}", one_line(text).translate(_LATEX))  # Doubled, they would be ligatures.


def for_spreadsheet(text: str) -> str:
    """An apostrophe before a cell that would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def from_spreadsheet(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and for_spreadsheet(cell[1:]) == cell else cell
