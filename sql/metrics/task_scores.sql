-- One row per run, scene and scored task.
select
    outcomes.run_id,
    outcomes.item_id,
    tasks.task,
    macros.has_all(outcomes.correct, tasks.task_set)::integer as score
from derived.outcomes
inner join derived.tasks on macros.has_all(outcomes.scored, tasks.task_set)
