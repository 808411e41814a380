-- The run lacks items that other runs have, so its accuracy is not comparable with theirs.
-- A warning under 95% of the items that are loaded for its benchmark and split, and for a weighted mean that lacks
-- one of its parts.
-- key: run_id, task
with sizes as (
    select
        sets.item_set,
        count(distinct run_items.item_id) as n_items
    from raw.run_items
    inner join derived.item_sets as sets on run_items.run_id = sets.run_id
    semi join derived.representative_runs on run_items.run_id = representative_runs.run_id
    group by all
)

select
    runs.run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        'has {:,} of the {:,} items that are loaded ({})',
        runs.n_items, sizes.n_items, macros.percent(runs.n_items / sizes.n_items)
    ) as detail
from core.runs
inner join derived.item_sets as sets on runs.run_id = sets.run_id
inner join sizes on sets.item_set = sizes.item_set
where macros.is_partial(runs.n_items / sizes.n_items)
union all
select
    run_id,
    task,
    'warning' as severity,
    format('lacks tasks with {} of the weight, so this is a mean of the others', macros.percent(1 - weight_share))
        as detail
from stats.accuracy_intervals
where weight_share < 1
