"""The installed files of `sql/`. Each is one macro, view or table, named for its path and described by its header."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from itertools import takewhile

from spatialiq.benchmarks import builtin_definitions, harness_definitions
from spatialiq.warehouse.sql_folders import find_owner, folders, schema_files, sql_files

_NOT_INSTALLED = {"cross_run_checks", "migrations", "queries", "scopes", "staging"}
_PRIVATE = {"checks", "core", "definitions", "derived", "layouts", "macros", "meta", "metrics", "raw", "stats"}
_DIRECTIVE = re.compile(r"^-- (key|stored|split|method|group|table|chart|gravity|effect|remedy): (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class SqlObject:
    schema: str
    stem: str
    sql: str

    @property
    def name(self) -> str:
        return f"{self.schema}.{self.stem}"

    @property
    def kind(self) -> str:
        """What DuckDB calls it, as in `drop table`."""
        if self.schema == "macros":
            return "macro table" if self.key else "macro"
        return "table" if self.stored else "view"

    @property
    def benchmark(self) -> str | None:
        """The benchmark whose folder holds the file, if any does."""
        return find_owner(self.schema, self.stem)

    @property
    def key(self) -> list[str]:
        """The columns that tell its rows apart."""
        return self.directives["key"].split(", ") if "key" in self.directives else []

    @property
    def stored(self) -> str | None:
        """How a table is refilled: `whole`, `per run`, `per group` or `per arm`."""
        return self.directives.get("stored")

    @property
    def split(self) -> str | None:
        """An integer column of the key, by which a large table is refilled in several parts."""
        return self.directives.get("split")

    @property
    def method(self) -> str | None:
        """The statistical method that Python applies to the rows before they are stored."""
        return self.directives.get("method")

    @property
    def group(self) -> str | None:
        """The group of runs that a table of the paper covers."""
        return self.directives.get("group")

    @property
    def title(self) -> str | None:
        """What the report calls a benchmark's own view. One without a title is not in the report."""
        return self.directives.get("table")

    @property
    def chart(self) -> str | None:
        """The function that draws a benchmark's own view, in that benchmark's module of `figures`."""
        return self.directives.get("chart")

    @property
    def description(self) -> str:
        return " ".join(line.removeprefix("--").strip() for line in self._header if not _DIRECTIVE.match(line))

    @property
    def code(self) -> str:
        return re.sub(r"--.*", "", self.sql)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.sql.encode()).hexdigest()

    @cached_property
    def mentions(self) -> set[str]:
        """Every `schema.name` in the code. The SQL always qualifies what it reads or calls."""
        return set(re.findall(r"\b\w+\.\w+", self.code))

    @cached_property
    def _header(self) -> list[str]:
        return list(takewhile(lambda line: line.startswith("--"), self.sql.splitlines()))

    @cached_property
    def directives(self) -> dict[str, str]:
        """A directive that is given on several lines is one text."""
        lines = _DIRECTIVE.findall("\n".join(self._header))
        return {name: " ".join(text for each, text in lines if each == name) for name, _ in lines}


@cache
def all_objects() -> dict[str, SqlObject]:
    found = [
        SqlObject(folder, stem, sql)
        for folder in folders()
        if folder not in _NOT_INSTALLED
        for stem, sql in schema_files(folder).items()
    ]
    found += [_repeat_in_main(each) for each in found if each.schema == "core"]
    return {each.name: each for each in [*found, _unite_checks()]}


@cache
def dependencies() -> dict[str, list[str]]:
    """Return the objects that each one reads or calls, in an order that has each after those."""
    known = all_objects()
    needs = {name: sorted(each.mentions & known.keys() - {name}) for name, each in known.items()}
    return {name: needs[name] for name in TopologicalSorter(needs).static_order()}


def _repeat_in_main(view: SqlObject) -> SqlObject:
    """`main` repeats `core` so that users need no prefix.

    An installed view never reads `main`. In a file attached to DuckDB 1.x, that name would mean the other database's.
    """
    return SqlObject("main", view.stem, f"-- {view.description}\n-- key: {', '.join(view.key)}\nfrom {view.name}\n")


def _unite_checks() -> SqlObject:
    """This view is made here so that a new check is one new file."""
    checks = [
        f"select '{stem}' as check_name, * from checks.{stem}" for stem in schema_files("checks") if stem != "findings"
    ]
    header = "-- The rows of every check.\n-- key: run_id, check_name, task, detail\n"
    return SqlObject("checks", "found", header + "\nunion all by name ".join(checks) + "\n")


def is_public(name: str) -> bool:
    """Say whether a relation is promised to stay, or else is the user's own."""
    return name.partition(".")[0] not in _PRIVATE


@cache
def sql_hash() -> str:
    """Return a hash of all in the package that decides what a warehouse's views and stored tables hold."""
    texts = {name: each.sql for name, each in all_objects().items()} | sql_files("scopes")
    texts |= builtin_definitions() | harness_definitions()
    return hashlib.sha256("".join(f"{name}\0{text}\0" for name, text in texts.items()).encode()).hexdigest()
