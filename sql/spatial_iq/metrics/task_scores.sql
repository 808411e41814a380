-- One row per run, scene and scored task.
-- key: run_id, item_id, task
select
    outcomes.run_id,
    outcomes.item_id,
    tasks.task,
    macros.has_all(outcomes.correct, tasks.task_set)::integer as score
from derived.outcomes
inner join derived.task_bits as tasks on macros.has_all(outcomes.scored, tasks.task_set)
