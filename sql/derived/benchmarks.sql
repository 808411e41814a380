-- Every benchmark that is known or has been loaded. A user's own gets the defaults.
-- stored: whole
select * from seeds.benchmarks
union all by name
select distinct
    runs.benchmark,
    runs.benchmark as title,
    'overall' as headline_task,
    'item' as item_noun,
    'cluster' as cluster_noun,
    []::varchar[] as item_keys,
    []::varchar[] as scoring_keys,
    true as is_exact_match
from raw.runs
anti join seeds.benchmarks on runs.benchmark = benchmarks.benchmark
