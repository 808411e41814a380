"""Task names that differ only in case are one task, across a benchmark's files as within one."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from spatialiq.files.text_table import fold_spelling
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
            self._first[benchmark] = {fold_spelling(task): task for (task,) in reversed(stored)}
        first, own = self._first[benchmark], dict.fromkeys(rows.frame["task"])
        # A harness may have a task and a further metric whose names differ only in case, and those stay apart.
        changes = {task: usual for task in own if (usual := first.setdefault(fold_spelling(task), task)) not in own}
        if not changes:
            return rows

        def respell(tasks: Iterable[str]) -> list[str]:
            return [changes.get(task, task) for task in tasks]

        if evaluation := rows.evaluation:
            lists = respell(evaluation.other_tasks), respell(evaluation.tasks_with_chance)
            evaluation = replace(evaluation, other_tasks=lists[0], tasks_with_chance=lists[1])
        notes = [f"task {quote(task)} read as {quote(usual)}" for task, usual in changes.items()]
        frame = rows.frame.assign(task=pd.Series(respell(rows.frame["task"]), rows.frame.index, object))
        return replace(rows, frame=frame, evaluation=evaluation, notes=[*rows.notes, *notes[:3]])
