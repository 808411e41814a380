"""Text stays text, in every kind of output."""

import csv
import html
import io
import random
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from spatialiq import escapes
from spatialiq.output.data import to_csv
from spatialiq.output.readable import as_markdown
from spatialiq.table import Table

from support import HOSTILE, answer, cli, load_hostile_names, python, read_csv

pytestmark = pytest.mark.usefixtures("quick_figures")

PIECES = [*"=+-@'\"1.e \t\r\n,a<>&|*_`[]()\\$~#!", "&amp;", "<b>", "\x1b", "é"]
SHOWN = HOSTILE.replace("\x1b", "\\x1b")


def random_texts():
    rng = random.Random(0)
    return ["".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(3000)]


def is_number(text):
    try:
        return float(text) is not None
    except ValueError:
        return False


def test_a_csv_file_holds_no_formula_and_gives_every_text_back():
    texts = random_texts()
    cells = [row[0] for row in csv.reader(io.StringIO(to_csv(Table(["=a"], [(t,) for t in texts])), newline=""))]
    assert [escapes.from_spreadsheet(cell) for cell in cells] == ["=a", *texts]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@")) and not is_number(cell)] == []


@pytest.mark.parametrize("text", ["-3", "+1.5", "-.5e-3", "a=1", "'quoted'", ""])
def test_numbers_and_plain_text_are_left_alone(text):
    assert escapes.for_spreadsheet(text) == text


def test_csv_is_escaped_in_a_file_and_not_in_a_pipe(warehouse):
    arguments = ["query", "select '=1+1' as a, '-3' as b, -3 as c", "--format", "csv"]
    assert python("-m", "spatialiq", *arguments).stdout == "a,b,c\n=1+1,-3,-3\n"
    cli(*arguments, "--output", "named.csv")
    with Path("redirected.csv").open("wb") as file:
        subprocess.run([sys.executable, "-m", "spatialiq", *arguments], stdout=file, check=True)
    assert Path("named.csv").read_text() == Path("redirected.csv").read_text() == "a,b,c\n'=1+1,-3,-3\n"


def test_markdown_renders_as_the_text():
    texts = [f"x{text}x" for text in random_texts()]
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    cells = rendered.render("".join(as_markdown(["a"], [[(text,) for text in texts]]))).split("<td>")[1:]
    assert not any("<" in cell.partition("</td>")[0] for cell in cells)
    assert [html.unescape(cell.partition("</td>")[0]) for cell in cells] == list(map(escapes.one_line, texts))


def test_latex():
    assert escapes.for_latex(r"[a]_50% & $x$|\input{b}--") == (
        r"{[}a{]}\_50\% \& \$x\$\textbar{}\textbackslash{}input\{b\}-{}-"
    )


def test_a_hostile_name_survives_every_command(warehouse):
    load_hostile_names(warehouse)
    assert answer("query", "select model from runs where model = $m", "--param", f"m={HOSTILE}") == [{"model": HOSTILE}]
    commands = [
        ["runs"],
        ["leaderboard", HOSTILE],
        ["compare", HOSTILE, "b"],
        ["check", HOSTILE],
        ["diagnose", HOSTILE],
    ]
    for command in commands:
        assert SHOWN in " ".join(cli(*command).stdout.split())
        assert "&lt;script&gt;" in cli(*command, "--format", "markdown").stdout
    cli("diagnose", HOSTILE, "--plot", "hierarchy.svg")
    cli("report", "--stage", "analysis")
    assert read_csv("analyses_results/tables/table_07_mcq5_task_accuracy.csv")[0]["model"] == f"'{HOSTILE}"
    cli("report", "--stage", "figures", "--figure-format", "svg")
    for path in ("hierarchy.svg", "analyses_results/figures/figure_05_mcq5_wrong_answer_preferences.svg"):
        assert not [element for element in ElementTree.parse(path).iter() if element.tag.endswith("script")]
        # A long name is broken into lines, each of which is a comment beside its outlines.
        lines = re.findall("<!-- (.*) -->", html.unescape(Path(path).read_text()))
        assert SHOWN.replace(" ", "") in "".join(lines).replace(" ", "")
