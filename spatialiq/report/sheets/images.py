"""Finding each item's pictures in the user's folder. Nothing outside that folder is ever opened."""

import io
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image, ImageOps

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, natural, short_path
from spatialiq.report.html.packing import Picture, make_data_url, on_white

Parts = tuple[str, ...]  # These are the names along a path, in lower case.

_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
# Such an attribute names a picture even without a suffix, as `left_image_id` does and `num_images` does not.
_PICTURE_ATTRIBUTE = re.compile(
    r"(?!(n|num|has|is|use|with|max|total)[ _-])(.+[ _-])?(image|img|picture|photo|file)[ _-]?(id|name|path|file|\d+)?",
    re.IGNORECASE,
)
_PADDED_NUMBER, _NUMBERED_VIEW = re.compile(r"0+(\d+)"), re.compile(r"(.*[^.])_\d{1,2}")
_LONGEST_SIDE, _MOST_PICTURES = 640, 8


@dataclass(frozen=True)
class ItemPictures:
    by_file: dict[str, Picture]  # The keys are paths inside the folder.
    problem: str
    is_by_id: bool


class ImageFolder:
    """The pictures are listed once, and an item can only pick among them. So no id or attribute is used as a path."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise SpatialIQError(f"--images takes a folder of pictures, and {short_path(path)} is no folder.")
        self._root = path.resolve()
        files = [each for each in self._root.rglob("*") if each.suffix.lower() in _FORMATS and each.is_file()]
        inside = [each.relative_to(self._root) for each in files if each.resolve().is_relative_to(self._root)]
        self.n_outside = len(files) - len(inside)
        if not files:
            raise SpatialIQError(f"{short_path(path)} holds no picture: no file ends in {listed([*_FORMATS], 'or')}.")
        self._exact, self._near = _Index(), _Index()
        for file in sorted(inside, key=lambda file: natural(file.as_posix())):
            # A picture goes by its path, by that without the suffix, and together with its neighbours by its folder's.
            for name, owner in ((file, file), (file.with_suffix(""), file), (file.parent, file.parent)):
                self._exact.add(name, owner, file)
            if padded := _PADDED_NUMBER.fullmatch(file.stem):
                self._near.add(file.with_name(padded[1]), file, file)
            if view := _NUMBERED_VIEW.fullmatch(file.stem):
                self._near.add(file.with_name(view[1]), file.with_name(view[1]), file)
        self._read = cache(self._read)  # type: ignore[method-assign]

    def find(self, item: str, attributes: Mapping[str, str]) -> ItemPictures:
        """The id is used only if no attribute names a picture, since an id such as 7 may match one by accident."""
        named = [name for attribute, value in attributes.items() for name in _list_named_pictures(attribute, value)]
        files: dict[Path, None] = {}
        lacking, problems = [], []
        for name in named or [item]:
            matches = self._exact.match(name) or self._near.match(name)
            if len(matches) == 1:
                files |= dict.fromkeys(matches[0])
            elif matches:
                choices = listed([each[0].as_posix() for each in matches], "or", most=4)
                problems.append(f"No picture is shown for {name}, since it could be {choices}.")
            else:
                lacking.append(name)
        if lacking:
            problems.append(f"No picture in the folder is named like {listed(lacking, 'or')}.")
        pictures, unread = self._read_all(list(files))
        return ItemPictures(pictures, " ".join([*problems, *unread]), is_by_id=bool(pictures) and not named)

    def _read_all(self, files: list[Path]) -> tuple[dict[str, Picture], list[str]]:
        """Of many pictures, such as a video's frames, those that are read are spread from the first to the last."""
        pictures, problems = {}, []
        for index in np.linspace(0, len(files) - 1, min(len(files), _MOST_PICTURES)).round().astype(int):
            try:
                pictures[files[index].as_posix()] = self._read(files[index])
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                problems.append(f"{files[index].as_posix()} cannot be read as a picture.")
        if len(files) > _MOST_PICTURES:
            problems.append(f"It has {count(len(files) - _MOST_PICTURES, 'more picture')} between these.")
        return pictures, problems

    def _read(self, file: Path) -> Picture:
        """The sheet holds a small copy of the pixels, and none of the file's own bytes."""
        with Image.open(self._root / file, formats=list(_FORMATS.values())) as opened:
            image = _stretch_to_grey(opened) if opened.mode.startswith(("I", "F")) else opened
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            small = on_white(ImageOps.exif_transpose(image))
        content = io.BytesIO()
        small.save(content, "jpeg", quality=85)
        return Picture(small.width, small.height, make_data_url("image/jpeg", content.getvalue()))


class _Index:
    """Pictures by the ends of their names. Those of one owner, such as a folder, are shown together."""

    def __init__(self) -> None:
        self._by_last_part: dict[str, dict[Parts, dict[Path, list[Path]]]] = defaultdict(dict)

    def add(self, name: Path, owner: Path, file: Path) -> None:
        if parts := _split(name.as_posix()):
            self._by_last_part[parts[-1]].setdefault(parts, {}).setdefault(owner, []).append(file)

    def match(self, name: str) -> list[list[Path]]:
        """Return the pictures of each owner whose path ends in the name. A whole path is matched first.

        A file's path from another machine may be longer than its path in the folder, and then ends in that.
        """
        wanted = _split(name)
        known = self._by_last_part.get(wanted[-1], {}) if wanted else {}
        longer = [key for key in known if key[-len(wanted) :] == wanted]
        shorter = [key for key in known if _has_suffix(name) and wanted[-len(key) :] == key]
        keys = [wanted] if wanted in known else longer or sorted(shorter, key=len)[-1:]
        return [files for key in keys for files in known[key].values()]


def _list_named_pictures(attribute: str, value: str) -> list[str]:
    names = [name.strip() for name in re.split("[,;|]", value)]
    if all(map(_has_suffix, names)):
        return names
    return [value] if _has_suffix(value) or _PICTURE_ATTRIBUTE.fullmatch(attribute) else []


def _stretch_to_grey(image: Image.Image) -> Image.Image:
    """A depth map's values are not from 0 to 255, so its least becomes black and its greatest white."""
    values = np.ma.masked_invalid(np.asarray(image, dtype=float))
    shares = (values - values.min()) / (values.max() - values.min())
    return Image.fromarray((255 * shares.filled(0)).astype(np.uint8))


def _split(path: str) -> Parts:
    return PurePosixPath(path.replace("\\", "/").casefold()).parts


def _has_suffix(name: str) -> bool:
    return name.lower().endswith(tuple(_FORMATS))
