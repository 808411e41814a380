"""Reading `sql/`. A file in `sql/<benchmark>/<folder>/` counts as one of `sql/<folder>/`."""

from functools import cache
from importlib import resources
from itertools import takewhile

from spatialiq.benchmarks import builtin_definitions


@cache
def sql_files(folder: str) -> dict[str, str]:
    """Return the text of each file in a folder of `sql/`, by name without the extension, in name order."""
    place = resources.files("spatialiq.sql").joinpath(folder)
    files = sorted(place.iterdir() if place.is_dir() else [], key=lambda file: file.name)
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")
    }


@cache
def folders() -> list[str]:
    """Return the names of the folders of `sql/`, and of those inside the benchmarks' folders."""
    places = [resources.files("spatialiq.sql").joinpath(name) for name in ("", *builtin_definitions())]
    return sorted({entry.name for place in places if place.is_dir() for entry in place.iterdir() if entry.is_dir()})


@cache
def schema_files(schema: str) -> dict[str, str]:
    """Return a folder's files together with the benchmarks' additions. Files of one name add up their rows."""
    files: dict[str, list[str]] = {}
    for folder in (schema, *(f"{benchmark}/{schema}" for benchmark in builtin_definitions())):
        for stem, sql in sql_files(folder).items():
            files.setdefault(stem, []).append(sql)
    return {stem: _unite(parts) for stem, parts in sorted(files.items())}


def find_owner(schema: str, stem: str) -> str | None:
    """Return the benchmark whose folder holds a file, or None if the file serves every benchmark."""
    if stem in sql_files(schema):
        return schema if schema in builtin_definitions() else None
    return next((name for name in builtin_definitions() if stem in sql_files(f"{name}/{schema}")), None)


def path_of(schema: str, stem: str) -> str:
    """Return a file's path inside `sql/`."""
    folder = schema if stem in sql_files(schema) else f"{find_owner(schema, stem)}/{schema}"
    return f"{folder}/{stem}.sql"


def _unite(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    header = "".join(takewhile(lambda line: line.startswith("--"), parts[0].splitlines(keepends=True)))
    return header + "union all by name\n".join(f"from (\n{part.removeprefix(header)})\n" for part in parts)
