"""Task names that differ only in case are one task, across a benchmark's tables as within one."""

from dataclasses import replace

from spatialiq.phrases import quote
from spatialiq.readers.rows import RunRows
from spatialiq.warehouse.engine import Connection

_STORED = """
select responses.task
from raw.responses
inner join raw.runs using (run_id)
where runs.benchmark = ?
group by responses.task
order by min(run_id), responses.task
"""


class TaskSpellings:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._first: dict[str, dict[str, str]] = {}

    def unify(self, benchmark: str, rows: RunRows) -> RunRows:
        """Return the rows with each task spelled as it was first loaded."""
        if benchmark not in self._first:
            stored = self._connection.execute(_STORED, [benchmark]).fetchall()
            self._first[benchmark] = {task.casefold(): task for (task,) in reversed(stored)}
        first = self._first[benchmark]
        spellings = {task: first.setdefault(task.casefold(), task) for task in dict.fromkeys(rows.frame["task"])}
        notes = [f"task {quote(task)} read as {quote(usual)}" for task, usual in spellings.items() if task != usual]
        if not notes:
            return rows
        frame = rows.frame.assign(task=rows.frame["task"].map(spellings).astype(object))
        return replace(rows, frame=frame, notes=[*rows.notes, *notes[:3]])
