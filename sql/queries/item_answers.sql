-- The answers of $runs to $items, with each repeat. With $tasks, only those that go into one of them.
-- key: item, run_id, task, repeat
select
    item,
    run_id,
    task,
    repeat,
    score,
    prediction as answer,
    truth,
    label,
    reply
from core.samples
where
    run_id in $runs
    and item in $items
    and ($tasks is null or task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id in $runs and list_contains($tasks, parts.score_id)
    ))
