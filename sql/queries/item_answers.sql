-- The answers of $runs to one item, with each repeat. With a $task, only those that go into it.
-- key: run_id, task, repeat
select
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
    and item = $item
    and ($task is null or task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id in $runs and parts.score_id = $task
    ))
