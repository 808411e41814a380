-- What two runs or arms have in common: for each task or composite, the units scored in both and in only one.
-- $a and $b list their revisions, and an arm has what all its seeds have. The row with a NULL task counts their items.
-- key: task
with held as (
    select
        run_id,
        item_id,
        stratum,
        task as part,
        score_id as task
    from derived.measure_units
    where run_id in $runs and is_accuracy = ($measure = 'accuracy') and measure = $measure and k = $k
    union all by name
    select
        run_id,
        item_id
    from raw.run_items
    where run_id in $runs
),

sides as (
    select
        item_id,
        stratum,
        part,
        task,
        countif(run_id in $a) = len($a) as in_a,
        countif(run_id in $b) = len($b) as in_b
    from held
    group by all
)

select
    task,
    count(*) filter (in_a and in_b) as n_shared,
    count(*) filter (in_a and not in_b) as n_only_a,
    count(*) filter (in_b and not in_a) as n_only_b
from sides
group by all
