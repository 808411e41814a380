-- How many of its item set's items each run has, scored or not, and how many of them no other run has.
-- key: run_id
-- stored: whole
with items as (
    select
        sets.item_set,
        run_items.item_id,
        case when sum(representative_runs.n_alike) = 1 then min(run_items.run_id) end as only_run_id
    from raw.run_items
    inner join derived.item_sets as sets on run_items.run_id = sets.run_id
    inner join derived.representative_runs on run_items.run_id = representative_runs.run_id
    group by sets.item_set, run_items.item_id
),

owners as (
    select
        item_set,
        only_run_id,
        count(*) as n_items
    from items
    group by all
)

select
    runs.run_id,
    runs.n_items,
    sum(owners.n_items)::bigint as n_loaded,
    coalesce(sum(owners.n_items) filter (owners.only_run_id = runs.run_id), 0)::bigint as n_unshared,
    macros.is_partial(runs.n_items / n_loaded, benchmarks.full_coverage, []) as is_partial
from core.runs
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
inner join derived.item_sets as sets on runs.run_id = sets.run_id
inner join owners on sets.item_set = owners.item_set
group by runs.run_id, runs.n_items, benchmarks.full_coverage
