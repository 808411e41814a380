"""Finding each item's pictures in the user's folder. Nothing outside that folder is ever opened."""

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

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
# An attribute whose name has one of these names a picture even without a suffix, as `image_id` does.
_PICTURE_WORDS = ("image", "img", "picture", "photo", "file")
_LONGEST_SIDE, _MOST_PICTURES = 640, 8


@dataclass(frozen=True)
class ItemPictures:
    by_file: dict[str, Picture]  # The keys are paths inside the folder.
    problem: str = ""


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
        # A picture goes by its path, by that without the suffix, and together with its neighbours by its folder's.
        self._by_last_name: dict[str, dict[Parts, list[Path]]] = defaultdict(lambda: defaultdict(list))
        for file in sorted(inside, key=lambda file: natural(file.as_posix())):
            for key in {_split(each.as_posix()) for each in (file, file.with_suffix(""), file.parent)} - {()}:
                self._by_last_name[key[-1]][key].append(file)
        self._read = cache(self._read)  # type: ignore[method-assign]

    def find(self, item: str, attributes: Mapping[str, str]) -> ItemPictures:
        """Attributes that name pictures come first, since an id such as 7 may match another picture by accident."""
        named = [
            value
            for name, value in attributes.items()
            if _has_suffix(value) or any(word in name.casefold() for word in _PICTURE_WORDS)
        ]
        matches = [found for value in named if (found := self._match(value, may_start_outside=_has_suffix(value)))]
        if not matches and not any(map(_has_suffix, named)):
            matches = [found] if (found := self._match(item, may_start_outside=_has_suffix(item))) else []
        if several := next((found for found in matches if len(found) > 1), None):
            names = listed([files[0].as_posix() for files in several], "or", most=4)
            return ItemPictures({}, f"No picture is shown, since it could be {names}.")
        if not matches:
            return ItemPictures({}, f"No picture in the folder is named like {listed(named or [item], 'or')}.")
        return self._read_all(dict.fromkeys(file for [files] in matches for file in files))

    def _match(self, name: str, *, may_start_outside: bool) -> list[list[Path]]:
        """Return the pictures, or folders of them, whose paths end in the name. A whole path is matched first.

        A file's path from another machine may be longer than its path in the folder, and then ends in that.
        """
        wanted = _split(name)
        known = self._by_last_name.get(wanted[-1], {}) if wanted else {}
        if wanted in known:
            return [known[wanted]]
        longer = [files for key, files in known.items() if key[-len(wanted) :] == wanted]
        shorter = [key for key in known if may_start_outside and wanted[-len(key) :] == key]
        return longer or [known[key] for key in sorted(shorter, key=len)[-1:]]

    def _read_all(self, files: Iterable[Path]) -> ItemPictures:
        files, pictures, problems = list(files), {}, []
        for file in files[:_MOST_PICTURES]:
            try:
                pictures[file.as_posix()] = self._read(file)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                problems.append(f"{file.as_posix()} cannot be read as a picture.")
        if len(files) > _MOST_PICTURES:
            problems.append(f"It has {count(len(files) - _MOST_PICTURES, 'more picture')}.")
        return ItemPictures(pictures, " ".join(problems))

    def _read(self, file: Path) -> Picture:
        """The sheet holds a small copy of the pixels, and none of the file's own bytes."""
        with Image.open(self._root / file, formats=list(_FORMATS.values())) as image:
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            small = on_white(ImageOps.exif_transpose(image))
        content = io.BytesIO()
        small.save(content, "jpeg", quality=85)
        return Picture(small.width, small.height, make_data_url("image/jpeg", content.getvalue()))


def _split(path: str) -> Parts:
    return PurePosixPath(path.replace("\\", "/").casefold()).parts


def _has_suffix(name: str) -> bool:
    return name.lower().endswith(tuple(_FORMATS))
