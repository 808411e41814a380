-- The run lacks items that other runs have, so its accuracy is not comparable with theirs.
-- A warning under 95% of the items that are loaded for its benchmark and split, and for a composite that lacks
-- a whole task and so has under 95% of its rows, or a part of its weight.
-- key: run_id, task
with sizes as (
    select
        sets.item_set,
        count(distinct run_items.item_id) as n_items
    from raw.run_items
    inner join derived.item_sets as sets on run_items.run_id = sets.run_id
    semi join derived.representative_runs on run_items.run_id = representative_runs.run_id
    group by all
),

partial_runs as (
    select
        runs.run_id,
        runs.n_items,
        sizes.n_items as n_loaded
    from core.runs
    inner join derived.item_sets as sets on runs.run_id = sets.run_id
    inner join sizes on sets.item_set = sizes.item_set
    where macros.is_partial(runs.n_items / sizes.n_items)
)

select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('has {:,} of the {:,} items that are loaded ({})', n_items, n_loaded, macros.percent(n_items / n_loaded))
        as detail
from partial_runs
union all
select
    run_id,
    task,
    'warning' as severity,
    format('lacks {} of its tasks, and has {} of its rows', n_tasks_lacking, macros.percent(item_share)) as detail
from metrics.coverage
semi join metrics.accuracy using (run_id, task)
anti join partial_runs using (run_id)
where n_tasks_lacking > 0 and macros.is_partial(item_share) and weight_share = 1
union all
select
    run_id,
    task,
    'warning' as severity,
    format('lacks tasks with {} of the weight, so this is a mean of the others', macros.percent(1 - weight_share))
        as detail
from stats.accuracy_intervals
where weight_share < 1
