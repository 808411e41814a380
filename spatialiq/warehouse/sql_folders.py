"""Reading `sql/`, where a benchmark's folder may add to any schema."""

from functools import cache
from importlib import resources
from itertools import takewhile


@cache
def sql_files(folder: str) -> dict[str, str]:
    """The text of each file in a folder of `sql/`, by name without the extension, in name order."""
    place = resources.files("spatialiq.sql").joinpath(folder)
    files = sorted(place.iterdir() if place.is_dir() else [], key=lambda file: file.name)
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")
    }


@cache
def folders() -> list[str]:
    return sorted(entry.name for entry in resources.files("spatialiq.sql").iterdir() if entry.is_dir())


@cache
def benchmarks() -> list[str]:
    """Those that come with SQL. Each but the first has a folder, which is also its schema."""
    return ["spatial_iq", *(folder for folder in folders() if "benchmarks" in sql_files(f"{folder}/seeds"))]


@cache
def schema_files(schema: str) -> dict[str, str]:
    """A schema's own files, and those in the benchmarks' folders of its name. Files of one name add up their rows."""
    files: dict[str, list[str]] = {}
    for folder in (schema, *(f"{benchmark}/{schema}" for benchmark in benchmarks())):
        for stem, sql in sql_files(folder).items():
            files.setdefault(stem, []).append(sql)
    return {stem: _united(parts) for stem, parts in sorted(files.items())}


def _united(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    header = "".join(takewhile(lambda line: line.startswith("--"), parts[0].splitlines(keepends=True)))
    return header + "union all by name\n".join(f"from (\n{part.removeprefix(header)})\n" for part in parts)
