"""From a table's file to a figure's files."""

import html
import io
import math
import re
import warnings
from functools import partial
from xml.etree import ElementTree

import matplotlib
import pytest
from figures.inspection import draw, find_text_faults
from PIL import Image

from spatialiq.escapes import one_line
from spatialiq.figures import FORMATS, SOURCE_KEY
from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart, Row
from spatialiq.figures.render import MISSING_GLYPHS, Header, render_figure
from spatialiq.figures.styles import read_styles
from spatialiq.figures.tables import read_table
from spatialiq.figures.text import format_percent

from support import HOSTILE


def draw_heatmap(name="run"):
    scale = ColourScale("Score", "Blues", 0, 1, format_percent)
    return chart_heatmaps([Heatmap([[Cell(0.5, "half")]], [name], ["task"], scale)], "Own words.")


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
            "Description": "Own words.",
            "Software": "spatialiq",
            "Warning": "Simulated data",
            SOURCE_KEY: "abc",
        }
    assert rendered.notes == []


def test_a_pdf_has_truetype_fonts():
    pdf = render_figure(draw_heatmap, Header("Title"), ["pdf"]).files["pdf"]
    assert (b"/CIDFontType2" in pdf, b"/Type3" in pdf) == (True, False)


def test_a_very_tall_figure_gets_a_lower_resolution():
    tall = partial(Chart, [Row([lambda ax: ax.set_axis_off()], 1, 400)], "")
    with Image.open(io.BytesIO(render_figure(tall, Header("Title"), ["png"]).files["png"])) as image:
        assert 31_000 < image.height <= 32_000


def test_the_caption_comes_between_the_lead_and_the_remarks_and_hostile_text_stays_text():
    header = Header(HOSTILE, lead="Verdict.", remarks="Note.", notice="Simulated data")
    svg = render_figure(partial(draw_heatmap, HOSTILE), header, ["svg"]).files["svg"]
    assert not [element for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("}script")]
    # An SVG's letters are outlines, and each line of them comes after a comment with its text.
    text = html.unescape(svg.decode())
    assert "".join(re.findall("<!-- (.*?) -->", text)).replace(" ", "").count(one_line(HOSTILE).replace(" ", "")) == 2
    assert "<!-- Verdict. Own words. Note. -->" in text
    assert "<!-- Simulated data -->" in text


def test_a_long_header_wraps_and_leaves_the_axes_their_size():
    header = Header("A long title " * 30, remarks="A long note. " * 300, notice="Simulated data")
    figure = draw(draw_heatmap, header=header)
    assert (find_text_faults(figure), figure.get_figwidth()) == ([], pytest.approx(7))
    assert figure.axes[0].bbox.size == pytest.approx(draw(draw_heatmap).axes[0].bbox.size)


def test_a_bare_figure_keeps_only_the_notice_and_has_its_caption_in_the_file():
    header = Header("Title", remarks="Note.", notice="Simulated data", is_bare=True)
    assert [text.get_text() for text in draw(draw_heatmap, header=header).texts] == ["Simulated data"]
    assert b"<dc:description>Own words. Note.<" in render_figure(draw_heatmap, header, ["svg"]).files["svg"]


def test_a_style_sets_the_files_size_and_colours(tmp_path):
    (tmp_path / "mine.mplstyle").write_text("figure.figsize: 4, 3\nsavefig.dpi: 50\ntext.usetex: True\n")
    style = read_styles(["dark_background", "mine.mplstyle"])
    png = render_figure(partial(draw_heatmap, "a_b 5%"), Header("Title"), ["png"], style=style).files["png"]
    with Image.open(io.BytesIO(png)) as image:
        assert (image.width, image.getpixel((0, 0))) == (200, (0, 0, 0, 255))


@pytest.mark.parametrize("form", FORMATS)
def test_letters_that_no_font_has_give_one_note(form):
    unassigned = "\u0378\u0379"
    assert render_figure(partial(draw_heatmap, unassigned), Header("Title"), [form]).notes == [MISSING_GLYPHS]


def test_other_warnings_are_passed_on():
    def warn_and_draw():
        warnings.warn("Something else", stacklevel=1)
        return draw_heatmap()

    with pytest.warns(UserWarning, match="Something else"):
        assert render_figure(warn_and_draw, Header("Title"), []).notes == []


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
