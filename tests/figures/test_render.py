"""From a table's file to a figure's files."""

import html
import io
import math
import warnings
from functools import partial
from xml.etree import ElementTree

import matplotlib
import pytest
from figures.inspection import find_text_faults
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from spatialiq.escapes import one_line
from spatialiq.figures import FORMATS, SOURCE_KEY
from spatialiq.figures.heatmaps import Cell, ColourScale, arrange_colorbar, arrange_heatmap
from spatialiq.figures.layout import Row, stack_rows
from spatialiq.figures.render import MISSING_GLYPHS, Header, add_header, render_figure
from spatialiq.figures.tables import read_table
from spatialiq.figures.text import format_percent
from spatialiq.figures.theme import use_theme

from support import HOSTILE


def draw_heatmap(name="run"):
    scale = ColourScale("Score", "Blues", 0, 1, format_percent)
    heatmap = arrange_heatmap([[Cell(0.5, "half")]], [name], ["task"], scale, cell_width=1)
    return stack_rows([heatmap, arrange_colorbar(scale)], "Own words.")


@pytest.mark.parametrize("form", FORMATS)
def test_a_figures_bytes_depend_on_neither_the_date_nor_the_users_settings(form, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    first = render_figure(draw_heatmap, Header("Title"), [form])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "figure.autolayout": True}):
        assert render_figure(draw_heatmap, Header("Title"), FORMATS).files[form] == first.files[form]
        assert matplotlib.rcParams["font.size"] == 30


def test_a_png_has_its_resolution_title_notice_and_source():
    rendered = render_figure(draw_heatmap, Header("Größe Ω", notice="Simulated data"), ["png"], {SOURCE_KEY: "abc"})
    with Image.open(io.BytesIO(rendered.files["png"])) as image:
        assert round(image.info["dpi"][0]) == 300
        assert image.text == {
            "Title": "Größe Ω",
            "Software": "spatialiq",
            "Warning": "Simulated data",
            SOURCE_KEY: "abc",
        }
    assert rendered.notes == []


def test_a_pdf_has_truetype_fonts():
    pdf = render_figure(draw_heatmap, Header("Title"), ["pdf"]).files["pdf"]
    assert (b"/CIDFontType2" in pdf, b"/Type3" in pdf) == (True, False)


def test_a_very_tall_figure_gets_a_lower_resolution():
    tall = partial(stack_rows, [Row([lambda ax: ax.set_axis_off()], 1, 400)], "")
    with Image.open(io.BytesIO(render_figure(tall, Header("Title"), ["png"]).files["png"])) as image:
        assert 31_000 < image.height <= 32_000


def test_the_caption_comes_between_the_lead_and_the_remarks_and_hostile_text_stays_text():
    header = Header(HOSTILE, lead="Verdict.", remarks="Note.", notice="Simulated data")
    svg = render_figure(partial(draw_heatmap, HOSTILE), header, ["svg"]).files["svg"]
    assert not [element for element in ElementTree.fromstring(svg).iter() if "script" in element.tag]
    # An SVG's letters are outlines, and each line of them comes after a comment with its text.
    text = html.unescape(svg.decode())
    assert text.count(f"<!-- {one_line(HOSTILE)} -->") == 2
    assert "<!-- Verdict. Own words. Note. -->" in text
    assert "<!-- Simulated data -->" in text


def test_a_long_header_wraps_and_leaves_the_axes_their_size():
    with use_theme():
        figure = draw_heatmap()
        add_header(figure, Header("A long title " * 30, remarks="A long note. " * 300, notice="Simulated data"))
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
    assert find_text_faults(figure) == []
    assert figure.get_figwidth() < 12
    assert figure.axes[0].bbox.width / figure.dpi == pytest.approx(1)


@pytest.mark.parametrize("form", FORMATS)
def test_letters_that_no_font_has_give_one_note(form):
    unassigned = "\u0378\u0379"
    assert render_figure(partial(draw_heatmap, unassigned), Header("Title"), [form]).notes == [MISSING_GLYPHS]


def test_other_warnings_are_passed_on():
    def draw():
        warnings.warn("Something else", stacklevel=1)
        return draw_heatmap()

    with pytest.warns(UserWarning, match="Something else"):
        assert render_figure(draw, Header("Title"), []).notes == []


@pytest.mark.parametrize(
    ("rate", "places", "text"),
    [
        (0, 1, "0.0%"),
        (0.0001, 1, "<0.1%"),
        (0.5, 1, "50.0%"),
        (0.9999, 1, ">99.9%"),
        (1, 1, "100.0%"),
        (-0.05, 1, "−5.0%"),
        (0.005, 0, "<1%"),
        (0.995, 0, ">99%"),
    ],
)
def test_a_rate_is_never_rounded_to_nothing_or_everything(rate, places, text):
    assert format_percent(rate, places) == text


@pytest.mark.parametrize(
    ("cell", "name"),
    [("007", "007"), ("nan", "nan"), ("NA", "NA"), ("True", "True"), ("'=a", "=a"), ("'a", "'a"), ('"a\nb"', "a\nb")],
)
def test_a_name_is_read_as_text(cell, name):
    assert read_table(f"model,level\n{cell},{cell}\n".encode()).to_numpy().tolist() == [[name, name]]


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_numbers_and_booleans_are_read_as_such_with_every_digit(start, newline):
    lines = ["n,rate,is_drawn,role", "3,0.10566666666666667,True,human", "4,,False,model", "", ""]
    table = read_table((start + newline.join(lines)).encode())
    assert [dtype.kind for dtype in table.dtypes] == ["i", "f", "b", "O"]
    assert table.iloc[0].tolist() == [3, 0.10566666666666667, True, "human"]
    assert math.isnan(table.rate[1])


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"model,n\na,1\nb\n", "a row does not match the header"),
        (b"model,n\na,1\nb,many\n", "n has 'many' among its numbers"),
        (b'model,n\n"a,1\n', "unexpected end of data"),
        (b"model,n\n\xff,1\n", "can't decode"),
    ],
)
def test_a_damaged_table_is_refused(content, problem):
    with pytest.raises(ValueError, match=problem):
        read_table(content)
