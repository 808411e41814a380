-- What the revisions $a and $b have in common: for each task or composite, the items scored in both and in only one.
-- `n_blank` counts the items in both files that only one has scored.
-- The row with a NULL task counts the items in their files.
with held as (
    select
        responses.run_id,
        responses.item_id,
        responses.task as part,
        parts.score_name as task
    from raw.responses
    inner join derived.task_parts as parts on responses.task = parts.task and parts.benchmark = $benchmark
    where responses.run_id in ($a, $b) and responses.score is not null
    union all
    select
        run_id,
        item_id,
        null as part,
        null as task
    from raw.run_items
    where run_id in ($a, $b)
),

sides as (
    select
        item_id,
        part,
        task,
        bool_or(run_id = $a) as in_a,
        bool_or(run_id = $b) as in_b
    from held
    group by all
),

shared as (
    select item_id from sides
    where task is null and in_a and in_b
)

select
    task,
    count(*) filter (in_a and in_b) as n_shared,
    count(*) filter (not in_b) as n_only_a,
    count(*) filter (not in_a) as n_only_b,
    count(*) filter (in_a != in_b and item_id in (from shared)) as n_blank
from sides
group by all
