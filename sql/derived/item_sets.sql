-- Which runs were asked the same items, and so can be held to each other's coverage.
-- stored: whole
select
    runs.run_id,
    runs.benchmark,
    list_prepend(
        runs.benchmark,
        list_transform(
            benchmarks.item_keys,
            lambda key: case when key = 'modality' then runs.modality else coalesce(runs.condition[key], '') end
        )
    )::varchar as item_set
from core.runs
inner join derived.benchmarks on runs.benchmark = benchmarks.benchmark
