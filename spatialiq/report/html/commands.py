"""The commands that the page shows, written so that they can be pasted into a shell."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spatialiq.paths import WAREHOUSE
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.runs import full_name
from spatialiq.warehouse.runs import Run, run_name


@dataclass(frozen=True)
class Source:
    """How to get one of the page's tables: by a command, and by SQL if there is a query for it."""

    command: str
    sql: str = ""
    is_of_chosen_runs: bool = False  # If it is, the command gives it only in a warehouse that holds no other runs.


class Commands:
    def __init__(self, warehouse: Path | None, known: RunNames) -> None:
        """There is no warehouse if the report is of a folder of files."""
        self._known = known
        self._where: list[str] = []
        if warehouse and warehouse != WAREHOUSE.resolve():
            is_inside = warehouse.is_relative_to(Path.cwd())
            self._where = ["--warehouse", str(warehouse.relative_to(Path.cwd()) if is_inside else warehouse)]

    def write(self, command: str, arguments: Sequence[str] = (), options: Sequence[str] = ()) -> str:
        flags = [*options, *self._where]
        # After two dashes, a name that starts with a dash is not taken for an option.
        needs_dashes = any(word.startswith("-") for word in arguments)
        return shlex.join(
            ["spatialiq", command, *([*flags, "--", *arguments] if needs_dashes else [*arguments, *flags])]
        )

    def query(self, sql: str, *, is_of_chosen_runs: bool = False) -> Source:
        """Double quotes are easier to read around SQL, and are safe unless it has what a shell expands in them."""
        command = self.write("query", [sql])
        if not set(sql) & set('"$`\\!'):
            command = command.replace(shlex.quote(sql), f'"{sql}"')
        return Source(command, sql, is_of_chosen_runs)

    def name(self, run: Run) -> str:
        """Return the plainest name that means this run or arm and no other of its benchmark."""
        if not run.is_current:
            return full_name(run) if run.model.isprintable() else f"#{run.run_id}"
        for name in (run.model, f"{run.model}:{run.modality}", run_name(run)):
            if name.isprintable() and [each.run_id for each in self._known.match(name, run.benchmark)] == [run.run_id]:
                return name
        return f"#{run.run_id}" if len(run.members) == 1 else run_name(run)
