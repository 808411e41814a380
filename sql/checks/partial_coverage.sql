-- The run lacks items that other runs have, so its accuracy is not comparable with theirs.
-- A warning under 95% of the benchmark's loaded items.
with sizes as (
    select
        benchmark,
        count(*) as n_items
    from core.items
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
inner join sizes on runs.benchmark = sizes.benchmark
where runs.n_items < 0.95 * sizes.n_items
