-- What the revisions $a and $b have in common: for each task, the items scored in both and in only one.
-- The row with a NULL task counts the items in their files.
with held as (
    select
        run_id,
        item_id,
        task
    from raw.responses
    where run_id in ($a, $b) and score is not null
    union all
    select
        run_id,
        item_id,
        null as task
    from raw.run_items
    where run_id in ($a, $b)
),

sides as (
    select
        item_id,
        task,
        bool_or(run_id = $a) as in_a,
        bool_or(run_id = $b) as in_b
    from held
    group by all
)

select
    task,
    count(*) filter (in_a and in_b) as n_shared,
    count(*) filter (not in_b) as n_only_a,
    count(*) filter (not in_a) as n_only_b
from sides
group by all
