-- Which runs were asked the same items, and so can be held to each other's coverage.
-- key: run_id
-- stored: whole
select
    runs.run_id,
    runs.benchmark,
    list_transform(
        benchmarks.items_differ_by,
        lambda key: case when key = 'modality' then runs.modality else coalesce(runs.condition[key], '') end
    ) as tags,
    list_prepend(runs.benchmark, tags)::varchar as item_set
from core.runs
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
