"""The figures stage: drawing those that are out of date, side by side, while the caller goes on."""

from collections.abc import Iterator
from functools import partial

from spatialiq.progress import Track
from spatialiq.report import pictures, workers
from spatialiq.report.cache import Cache
from spatialiq.report.figures import Wanted
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import PAGE_FILE
from spatialiq.report.painting import Painted, UnreadableTableError, paint
from spatialiq.report.request import Request


class Drawing:
    def __init__(self, folder: Folder, cache: Cache) -> None:
        self._folder, self._cache = folder, cache
        self._awaited: list[Wanted] = []
        self._results: Iterator[tuple[int, Painted]] = iter(())
        self._pictures = pictures.in_page(folder.read(PAGE_FILE) or b"") if cache.holds(PAGE_FILE) else {}
        self.reused: list[str] = []
        self.notes: list[str] = []

    def start(self, figures: list[Wanted], request: Request, pool: workers.Pool) -> None:
        """A format that is already in the folder is redrawn too, so that none goes stale."""
        stale = []
        for each in figures:
            files = {
                form: name
                for form, name in each.files.items()
                if form in ("png", *request.figure_formats) or self._folder.has(name)
            }
            self.reused += [name for name in files.values() if self._cache.holds(name, each.figure)]
            if files := {form: name for form, name in files.items() if name not in self.reused}:
                stale.append(each._replace(files=files))
        stale.sort(key=lambda each: -len(each.rows))  # The slowest first, so that the workers finish together.
        jobs = [partial(paint, each.figure, each.rows, list(each.files), request.stage == "all") for each in stale]
        self._awaited, self._results = stale, pool.share(jobs)

    def finish(self, track: Track) -> None:
        """Join in the drawing, and put the figures in the folder."""
        try:
            self._collect(track)
        except UnreadableTableError as error:
            raise self._folder.unreadable(*error.args) from error

    def _collect(self, track: Track) -> None:
        for _ in track("Drawing figures", self._awaited) if self._awaited else ():
            index, painted = next(self._results)
            wanted = self._awaited[index]
            for form, name in wanted.files.items():
                self._folder.pending[name] = painted.files[form]
                if not painted.notes:  # A figure that lacks a font is drawn again, in case it has been installed.
                    self._cache.seal(name, wanted.figure)
            if painted.picture:
                self._pictures[painted.picture.png_sha256] = painted.picture
            self.notes += [note for note in painted.notes if note not in self.notes]
        self._awaited = []

    def picture(self, name: str) -> pictures.Picture:
        """Of a finished figure."""
        sha256 = self._folder.fingerprint(name)
        return self._pictures.get(sha256) or pictures.of_png(self._folder.read(name) or b"", sha256)
