-- What the revisions $a and $b have in common: for each task or composite, the units scored in both and in only one.
-- The row with a NULL task counts their items.
-- key: task
with held as (
    select
        run_id,
        item_id,
        stratum,
        task as part,
        score_id as task
    from derived.score_units
    where run_id in ($a, $b)
    union all by name
    select
        run_id,
        item_id
    from raw.run_items
    where run_id in ($a, $b)
),

sides as (
    select
        item_id,
        stratum,
        part,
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
