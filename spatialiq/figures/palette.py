"""The colours of runs. This module loads no matplotlib, since the page and the report's plan need them too."""

# Every pair of these stays apart under each of the three kinds of colour blindness, which a test checks.
PALETTE = (
    "#7788ff",
    "#bb6600",
    "#88aa66",
    "#880066",
    "#eecc22",
    "#447766",
    "#ff88bb",
    "#6633bb",
    "#bbccff",
    "#664400",
    "#996699",
    "#44ee99",
)
# A run's colour is given as its number in the palette. A human has this one, and is drawn in grey.
HUMAN = -1
