"""The files in `sql/`: each is one macro, view or table, named for its path and described by its header."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile

from spatialiq.warehouse.sql_folders import folders, schema_files, sql_files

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
def all_definitions() -> dict[str, Definition]:
    found = [
        Definition(folder, stem, sql)
        for folder in folders()
        if folder not in _NOT_INSTALLED
        for stem, sql in schema_files(folder).items()
    ]
    # `main` only repeats `core`, so that users need no prefix. An installed view never reads `main`: in a file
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
    return name.partition(".")[0] not in _PRIVATE


@cache
def scopes() -> dict[str, Definition]:
    """By the words that follow `stored:` in a header."""
    return {stem.replace("_", " "): Definition("scopes", stem, sql) for stem, sql in sql_files("scopes").items()}


def sql_hash() -> str:
    listing = "".join(f"{name} {each.sha256}\n" for name, each in (all_definitions() | scopes()).items())
    return hashlib.sha256(listing.encode()).hexdigest()
