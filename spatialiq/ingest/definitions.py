"""Finding the users' `benchmark.toml` files, and deciding which of them holds for a table."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.benchmarks import FILE_NAME, builtin_definitions
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.benchmarks.definition import builtin_benchmark, parse_definition
from spatialiq.errors import SpatialIQError
from spatialiq.files.errors import BadFileError
from spatialiq.files.text import read_text
from spatialiq.ingest.revisions import is_same_place
from spatialiq.phrases import short_path
from spatialiq.warehouse.benchmarks import DefinitionFile


@dataclass(frozen=True)
class Definition:
    path: Path
    toml: str
    benchmark: Benchmark

    @property
    def name(self) -> str:
        return self.benchmark.name

    def as_stored(self) -> DefinitionFile:
        return DefinitionFile(self.name, self.path, self.toml)


@dataclass(frozen=True)
class DefinitionStep:
    """What an ingest will do about one definition."""

    definition: Definition
    status: str  # This is new, updated or unchanged.
    to_store: tuple[DefinitionFile, ...] = ()
    notes: tuple[str, ...] = ()


class Definitions:
    """The definitions that lie at or above some files, and the stored ones, which hold where there is no file."""

    def __init__(self, files: list[Path], stored: list[DefinitionFile], *, may_replace: bool) -> None:
        self._may_replace = may_replace
        self._merged: set[str] = set()
        self._stored = {each.benchmark: _parse_stored(each) for each in stored}
        # A deleted file goes on applying to its folder.
        self._deleted = {
            each.path.parent.resolve(): each
            for each in self._stored.values()
            if each.path.name == FILE_NAME and not os.path.lexists(each.path)
        }
        self._found: dict[Path, Definition] = {}
        self.refused: dict[Path, str] = {}
        self._nearest = {folder: self._find_nearest(folder) for folder in {path.parent for path in files}}
        for path in sorted({path for path in self._nearest.values() if path and os.path.lexists(path)}):
            try:
                self._found[path] = _read_definition(path)
            except SpatialIQError as error:
                self.refused[path] = error.about(path) if isinstance(error, BadFileError) else str(error)
        self.refused |= self._find_conflicts(may_replace)
        self._found = {path: each for path, each in self._found.items() if path not in self.refused}

    def merge(self, warehouse: Path, stored: list[DefinitionFile]) -> None:
        """Take in another warehouse's definitions, or refuse them all if one differs from ours."""
        incoming = [replace(_parse_stored(each), path=warehouse / f"{each.benchmark}.toml") for each in stored]
        for definition in incoming:
            ours = self.get(definition.name)
            differs = ours and ours.benchmark != definition.benchmark and not is_same_place(ours.path, definition.path)
            if ours and differs and not self._may_replace:
                raise BadFileError(
                    f"its definition of {definition.name} differs from the one in {short_path(ours.path)}. "
                    "Make them the same, or use --replace to take the other warehouse's definitions and runs."
                )
        for definition in incoming:
            if not (ours := self.get(definition.name)) or ours.benchmark != definition.benchmark:
                self._found = {path: each for path, each in self._found.items() if each.name != definition.name}
                self._found[definition.path] = definition
                self._merged.add(definition.name)

    def list_benchmarks(self) -> list[Benchmark]:
        """Return every benchmark that the user will have defined after this ingest."""
        return [
            each.benchmark
            for each in {each.name: each for each in [*self._stored.values(), *self._found.values()]}.values()
        ]

    def nearest(self, path: Path) -> Path | None:
        """Return the place of the definition that applies to a file's folder."""
        return self._nearest[path.parent]

    def name_for(self, path: Path) -> str | None:
        """Return the benchmark that the nearest definition gives a table."""
        if not (place := self.nearest(path)):
            return None
        definition = self._found.get(place) or self._deleted.get(place.parent.resolve())
        return definition.name if definition else None

    def get(self, name: str | None) -> Definition | None:
        """Return the definition that a benchmark will have after this ingest."""
        found = [each for each in self._found.values() if each.name == name]
        stored = self._stored.get(name or "")
        # Of several copies, the one that is stored keeps its place.
        at_stored_place = (each for each in found if stored and is_same_place(each.path, stored.path))
        return next(at_stored_place, found[0] if found else stored)

    def get_benchmark(self, name: str) -> Benchmark:
        if name in builtin_definitions():
            return builtin_benchmark(name)
        definition = self.get(name)
        return definition.benchmark if definition else Benchmark.with_defaults(name)

    def plan(self, files: list[Path], benchmarks: set[str]) -> list[DefinitionStep]:
        """Plan the definitions that are among the ingest's files, and those of the benchmarks that it has tables of."""
        names = benchmarks | self._merged | {each.name for path, each in self._found.items() if path in files}
        return [self._plan_step(definition) for name in sorted(names) if (definition := self.get(name))]

    def _plan_step(self, definition: Definition) -> DefinitionStep:
        stored = self._stored.get(definition.name)
        status = "new" if not stored else "unchanged" if stored.toml == definition.toml else "updated"
        if stored and status == "unchanged" and (stored.path == definition.path or _still_defines(stored)):
            return DefinitionStep(definition, status)
        # A file that is given another name leaves its old definition behind, which must no longer claim the folder.
        former = [
            each
            for each in self._stored.values()
            if is_same_place(each.path, definition.path)
            and each.name != definition.name
            and self.get(each.name) is each
        ]
        return DefinitionStep(
            definition,
            status,
            (definition.as_stored(), *(replace(each.as_stored(), path=_mark_former(each.path)) for each in former)),
            tuple(f"it used to define {each.name}, whose runs stay loaded" for each in former),
        )

    def _find_nearest(self, folder: Path) -> Path | None:
        folders = (folder, *folder.parents)
        present = next((each / FILE_NAME for each in folders if _has_definition(each)), None)
        for each in folders if self._deleted else ():
            if present and each == present.parent:
                break
            if deleted := self._deleted.get(each.resolve()):
                has_moved_up = present and _still_defines(replace(deleted, path=present))
                return present if has_moved_up else each / FILE_NAME
        return present

    def _find_conflicts(self, may_replace: bool) -> dict[Path, str]:
        conflicts = {}
        for path, definition in self._found.items():
            stored = self._stored.get(definition.name)
            is_elsewhere = stored and not is_same_place(stored.path, path) and not may_replace
            at_stored_place = _still_defines(stored) if stored and is_elsewhere else None
            others = [each for each in self._found.values() if each.name == definition.name]
            if other := next((each for each in others if each.benchmark != definition.benchmark), None):
                conflicts[path] = _describe_conflict(definition, other, "Make them the same, or rename one.")
            elif at_stored_place and at_stored_place.benchmark != definition.benchmark:
                advice = "Give this one another name, or use --replace to make it the definition."
                conflicts[path] = _describe_conflict(definition, at_stored_place, advice)
        return conflicts


def _parse_stored(file: DefinitionFile) -> Definition:
    return Definition(file.path, file.toml, parse_definition(file.toml, short_path(file.path)))


def _has_definition(folder: Path) -> bool:
    return os.path.lexists(folder / FILE_NAME) and not (folder / FILE_NAME).is_dir()


def _mark_former(path: Path) -> Path:
    return path.with_name(f"{FILE_NAME} (former)")


def _read_definition(path: Path) -> Definition:
    toml = read_text(path)
    benchmark = parse_definition(toml, short_path(path))
    if benchmark.name.lower() in builtin_definitions():
        raise SpatialIQError(f"{short_path(path)}, name: {benchmark.name} is built in. Give yours a name of its own.")
    return Definition(path, toml, benchmark)


def _still_defines(stored: Definition) -> Definition | None:
    """Return what the file of a stored definition says now, unless it is gone or defines another benchmark."""
    if not stored.path.is_file():
        return None
    with suppress(SpatialIQError):
        now = _read_definition(stored.path)
        return now if now.name == stored.name else None
    return stored  # A file with a fault in it has not given up its name.


def _describe_conflict(definition: Definition, other: Definition, advice: str) -> str:
    return (
        f"{short_path(definition.path)}, name: {short_path(other.path)} also defines {definition.name}, "
        f"and the two differ. {advice}"
    )
