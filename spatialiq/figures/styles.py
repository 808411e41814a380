"""The matplotlib styles of the figures that the commands write. They do not depend on the user's own rcParams."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib import font_manager, rcParams

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import quote, suggest

_OWN_STYLES = ("spatialiq.report", "spatialiq.column")
# matplotlib tries these in turn for letters that the style's font lacks.
_FALLBACK_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "Arial Unicode MS")


def read_styles(names: Sequence[str]) -> dict[str, Any]:
    """Return the rcParams that these styles change in ours. Each is a name that matplotlib knows, or a file."""
    with matplotlib.style.context(["default", _OWN_STYLES[0]]):
        ours = _copy_params()
        for name in names:
            _apply_style(name)
        return {key: value for key, value in _copy_params().items() if value != ours[key]}


@contextmanager
def use_style(changes: Mapping[str, Any] | None = None) -> Iterator[None]:
    """Draw in our style, with the changes that `read_styles` gave. The user's rcParams are restored afterwards."""
    with matplotlib.style.context(["default", _OWN_STYLES[0], dict(changes or {})]):
        installed = set(font_manager.get_font_names())
        rcParams["font.family"] = [*rcParams["font.family"], *(name for name in _FALLBACK_FONTS if name in installed)]
        rcParams["svg.hashsalt"] = "spatialiq"  # Without a salt, an SVG's ids are random.
        yield


def _copy_params() -> dict[str, Any]:
    """Reading the backend would make matplotlib choose one."""
    return {key: rcParams[key] for key in rcParams if key != "backend"}


def _apply_style(name: str) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # Some of matplotlib's own styles set deprecated keys.
            matplotlib.style.use(name)
    except (OSError, ValueError, TypeError) as error:
        known = [*_OWN_STYLES, *(each for each in matplotlib.style.available if not each.startswith("_"))]
        raise SpatialIQError(
            f"The style {quote(name)} is no .mplstyle file that can be read, and none of {', '.join(known)}."
            f"{suggest(name, known)}"
        ) from error
