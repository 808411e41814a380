"""The files in `sql/`: each is one macro, view or table, named for its path and described by its header."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from itertools import takewhile

from spatialiq.table import Record
from spatialiq.warehouse import engine

_NOT_INSTALLED = {"migrations", "questions", "scopes", "screening", "staging"}
_PRIVATE = {"checks", "core", "derived", "layouts", "macros", "meta", "metrics", "raw", "seeds", "stats"}
_DIRECTIVE = re.compile(r"^-- (stored|method|group|table): (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Definition:
    schema: str
    stem: str
    sql: str

    @property
    def name(self) -> str:
        return f"{self.schema}.{self.stem}"

    @property
    def kind(self) -> str:
        if self.schema == "macros":
            return "macro"
        return "table" if self.stored else "view"

    @property
    def stored(self) -> str | None:
        """How a table is refilled: `whole`, or by one of the scopes. Seeds are filled `once`."""
        return "once" if self.schema == "seeds" else self._directives.get("stored")

    @property
    def is_refilled(self) -> bool:
        return self.stored not in (None, "once")

    @property
    def method(self) -> str | None:
        """The statistical method that Python applies to the rows before they are stored."""
        return self._directives.get("method")

    @property
    def group(self) -> str | None:
        """The group of runs that a paper table covers."""
        return self._directives.get("group")

    @property
    def title(self) -> str | None:
        """What the report calls a further benchmark's view. One without a title is not in the report."""
        return self._directives.get("table")

    @property
    def description(self) -> str:
        header = takewhile(lambda line: line.startswith("--"), self.sql.splitlines())
        return " ".join(line.removeprefix("--").strip() for line in header if not _DIRECTIVE.match(line))

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.sql.encode()).hexdigest()

    @cached_property
    def _directives(self) -> dict[str, str]:
        return dict(_DIRECTIVE.findall(self.sql))

    @cached_property
    def mentions(self) -> set[str]:
        """Every `schema.name` in the code. The SQL always qualifies what it reads or calls."""
        return set(re.findall(r"\b\w+\.\w+", re.sub(r"--.*", "", self.sql)))


@cache
def sql_files(folder: str) -> dict[str, str]:
    """The text of each file in a folder of `sql/`, by name without the extension, in name order."""
    place = resources.files("spatialiq.sql").joinpath(folder)
    files = sorted(place.iterdir() if place.is_dir() else [], key=lambda file: file.name)
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")
    }


@cache
def _folders() -> list[str]:
    return sorted(entry.name for entry in resources.files("spatialiq.sql").iterdir() if entry.is_dir())


@cache
def benchmarks() -> list[str]:
    """Those that come with SQL. Each but the first has a folder, which is also its schema."""
    return ["spatial_iq", *(folder for folder in _folders() if "benchmarks" in sql_files(f"{folder}/seeds"))]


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


@cache
def all_definitions() -> dict[str, Definition]:
    found = [
        Definition(folder, stem, sql)
        for folder in _folders()
        if folder not in _NOT_INSTALLED
        for stem, sql in schema_files(folder).items()
    ]
    # `main` only repeats `core`, so that users need no prefix. Our own SQL never reads `main`: in a file
    # attached to DuckDB 1.x, that name would mean the other database's.
    found += [
        Definition("main", each.stem, f"-- {each.description}\nfrom {each.name}\n")
        for each in found
        if each.schema == "core"
    ]
    return {definition.name: definition for definition in [*found, _union_of_checks()]}


def _union_of_checks() -> Definition:
    """Made here so that a new check is one new file."""
    checks = [
        f"select '{stem}' as check_name, * from checks.{stem}" for stem in schema_files("checks") if stem != "findings"
    ]
    return Definition("checks", "found", "-- The rows of every check.\n" + "\nunion all by name ".join(checks) + "\n")


def is_public(name: str) -> bool:
    """Whether a relation is promised to stay, or else is the user's own."""
    schema = name.partition(".")[0]
    return name == "checks.findings" or schema not in _PRIVATE


@cache
def scopes() -> dict[str, Definition]:
    """By the words that follow `stored:` in a header."""
    return {stem.replace("_", " "): Definition("scopes", stem, sql) for stem, sql in sql_files("scopes").items()}


def sql_hash() -> str:
    listing = "".join(f"{name} {each.sha256}\n" for name, each in (all_definitions() | scopes()).items())
    return hashlib.sha256(listing.encode()).hexdigest()


@cache
def seed(name: str, folder: str = "seeds") -> list[Record]:
    """One folder's rows of a seed, for Python code that has no warehouse at hand."""
    with engine.in_memory() as connection:
        return engine.fetch(connection, sql_files(folder)[name]).records()


def tasks_of(benchmark: str) -> list[str]:
    """A benchmark's tasks, in the seed's order."""
    return [row["task"] for row in seed("tasks") if row["benchmark"] == benchmark]


def title_of(benchmark: str) -> str:
    """A further benchmark's name for readers."""
    return str(seed("benchmarks", f"{benchmark}/seeds")[0]["title"]) if benchmark in benchmarks() else benchmark
