"""Our PNG writer, text and axes, against Pillow and plain matplotlib."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from PIL import Image
from pytest import approx

from spatialiq.figures import png, style
from spatialiq.figures.frame import Frame
from spatialiq.figures.page import Page, width_of


@pytest.mark.parametrize(("height", "n_channels"), [(1, 4), (64, 3), (131, 4)])
def test_a_png_reads_back_whole(height, n_channels):
    pixels = np.random.default_rng(height).integers(256, size=(height, 7, n_channels), dtype=np.uint8)
    texts = {"Title": "Größe 模型", "Software": "plain"}
    with Image.open(io.BytesIO(png.encode(pixels, 300, texts))) as image:
        assert np.array_equal(np.asarray(image), pixels)
        assert (image.text, image.info["dpi"]) == (texts, approx((300, 300), abs=0.01))


TEXTS = [
    "0123456789",
    "−47.5%",
    "n = 1,208",
    "+0.31***",
    ">99.9%",
    "<0.1%",
    "AVATAR To Try, Wavy",
    "Qwen (joint) ±2 × 3",
]
TEXTS += ["difficult, flat", "Größe"]
TEXTS += ["".join(map(chr, range(start, start + 19))) for start in range(32, 127, 19)]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(("weight", "align"), [("normal", "left"), ("bold", "center"), ("normal", "right")])
def test_text_looks_as_matplotlib_draws_it(text, weight, align):
    def ink(write):
        with style.applied():
            page = Page("")
            write(page)
            page.top = 0.4
            page.finish("")
            pixels = page.pixels
        assert pixels[..., 2].min() >= 254
        return 1 - pixels[..., 0] / 255

    look = {"weight": weight, "ha": align, "va": "center", "color": "#0000ff"}
    ours = ink(lambda page: page.text(3.5, 0.2, text, **look))
    theirs = ink(lambda page: page.figure.text(3.5, 0.2, text, transform=page.inches, **look))
    assert ours.sum() == approx(theirs.sum(), rel=0.01)
    for axis in (0, 1):
        ours_span, their_span = (np.flatnonzero(each.max(axis=axis) > 0.3)[[0, -1]] for each in (ours, theirs))
        assert ours_span == approx(their_span, abs=3)  # A hundredth of an inch.


@pytest.mark.parametrize("text", TEXTS)
def test_a_texts_width_is_matplotlibs(text):
    with style.applied():
        inked, bars = (
            text_to_path.get_text_width_height_descent(each, FontProperties(), ismath=False)[0] / 72
            for each in (f"|{text}|", "||")
        )
        assert width_of([text]) == approx(inked - bars, abs=0.02)


def test_marks_and_ticks_stand_at_their_values_and_marks_end_at_the_frame():
    with style.applied():
        page = Page("")
        frame = Frame(page, (1, 0, 4, 2), (-1, 3), (0, 10))
        frame.shapes([[(0.5, 2), (0.5, 7), (9, 7), (9, 2)]], facecolor="blue", linewidth=0)
        frame.x_axis({0.5: ""})
        frame.y_axis({7: ""})
        page.top = 2.2
        page.finish("")
        red, _, blue, _ = np.moveaxis(page.pixels, 2, 0)
    rows, columns = np.nonzero((red == 0) & (blue == 255))
    is_rule = (red < 150) & (red == blue)
    [left, *_], [*_, bottom] = (np.flatnonzero(is_rule.sum(axis=axis) > 500) for axis in (0, 1))
    assert np.array([columns.min(), columns.max()]) - left == approx([1.5 * 300, 4 * 300], abs=3)
    assert bottom - np.array([rows.min(), rows.max()]) == approx([1.4 * 300, 0.4 * 300], abs=3)
    assert np.flatnonzero(is_rule[bottom + 5]).mean() == approx(columns.min(), abs=2)
    assert np.flatnonzero(is_rule[:, left - 5]).mean() == approx(rows.min(), abs=2)


def test_a_frames_marks_are_clipped_to_it_in_svg_too():
    """A rectangle of negative height would hide them all."""
    with style.applied():
        page = Page("")
        Frame(page, (1, 0, 4, 2), (0, 1), (1, 0)).shapes([[(0, 0), (0, 1), (1, 1)]])
        page.finish("")
        [clip] = ElementTree.fromstring(page.render("svg", {})).iterfind(".//{*}clipPath/{*}rect")
    assert [float(clip.get(side)) for side in ("width", "height")] == approx([4 * 72, 2 * 72])
