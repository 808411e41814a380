-- The run does not have its benchmark's number of items. Official scorers leave missing ones out without a word.
-- A warning for any shortfall, and for a surplus, which means that some count twice.
-- key: run_id
with sized as (
    select
        runs.run_id,
        coalesce(sizes.n_items, sizes.n_clusters) as n_full,
        case when sizes.n_items is null then benchmarks.cluster_noun else benchmarks.item_noun end as noun,
        case when sizes.n_items is null then count(distinct items.cluster_number) else count(*) end as n
    from core.runs
    inner join definitions.sizes
        on runs.benchmark = sizes.benchmark and sizes.split is not distinct from runs.condition['split']
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    inner join raw.run_items on runs.run_id = run_items.run_id
    inner join derived.items on run_items.item_id = items.item_id
    group by runs.run_id, sizes.n_items, sizes.n_clusters, benchmarks.cluster_noun, benchmarks.item_noun
)

select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('has {:,} of the benchmark''s {:,} {}s ({})', n, n_full, noun, macros.percent(n / n_full)) as detail
from sized
where n != n_full
