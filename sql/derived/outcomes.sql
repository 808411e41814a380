-- One row per run and scene: the sets of tasks that were scored and that were right, and the sum's parts.
-- The residual is the error in the total less the errors in its visible and hidden parts. It is NULL
-- unless all six numbers exist.
-- stored: per run
with numbered as (
    select
        responses.run_id,
        responses.item_id,
        responses.task,
        responses.score,
        tasks.task_set,
        case when responses.task in ('main', 'task5', 'task8') then macros.as_number(responses.prediction) end as said,
        case when responses.task in ('main', 'task5', 'task8') then macros.as_number(responses.truth) end as truth
    from raw.responses
    inner join raw.runs on responses.run_id = runs.run_id
    inner join derived.tasks on responses.task = tasks.task
    where runs.is_current and runs.benchmark = 'spatial_iq'
)

select
    run_id,
    item_id,
    coalesce(bit_or(task_set) filter (score is not null), 0) as scored,
    coalesce(bit_or(task_set) filter (score = 1), 0) as correct,
    max(score) filter (task = 'main')::integer as total_score,
    max(score) filter (task = 'task5')::integer as visible_score,
    max(score) filter (task = 'task8')::integer as hidden_score,
    max(said) filter (task = 'main') as predicted_total,
    max(said) filter (task = 'task5') + max(said) filter (task = 'task8') as predicted_parts,
    -- Rounded so that decimal answers such as 11.6 = 10.5 + 1.1 add up.
    round(
        max(said - truth) filter (task = 'main')
        - max(said - truth) filter (task = 'task5')
        - max(said - truth) filter (task = 'task8'),
        9
    ) as residual
from numbered
group by run_id, item_id
