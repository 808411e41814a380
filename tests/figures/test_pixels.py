"""Our PNG writer and our quick text, against Pillow and plain matplotlib."""

import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from pytest import approx

from spatialiq.figures import png, raster, style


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
    def ink(draw):
        with style.applied():
            figure = Figure((4.4, 0.4), dpi=300)
            figure.text(0.5, 0.5, text, weight=weight, ha=align, va="center", color="#0000ff")
            pixels = draw(figure)
        assert pixels[..., 2].min() >= 254
        return 1 - pixels[..., 0] / 255

    def plainly(figure):
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return np.array(canvas.buffer_rgba())

    ours, theirs = ink(lambda figure: raster.pixels_of(figure, 300)), ink(plainly)
    assert ours.sum() == approx(theirs.sum(), rel=0.01)
    for axis in (0, 1):
        ours_span, their_span = (np.flatnonzero(each.max(axis=axis) > 0.3)[[0, -1]] for each in (ours, theirs))
        assert ours_span == approx(their_span, abs=3)  # A hundredth of an inch.
