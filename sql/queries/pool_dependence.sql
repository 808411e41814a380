-- The rows of `analysis.dependence` for the pools that hold any of $runs.
-- key: benchmark, pool, edge
with pools as (
    select distinct
        benchmark,
        group_name
    from derived.group_runs
    where is_pooled and run_id in $runs
)

select dependence.*
from analysis.dependence
inner join pools on dependence.benchmark = pools.benchmark and dependence.pool = pools.group_name
inner join definitions.edges on dependence.benchmark = edges.benchmark and dependence.edge = edges.edge
order by dependence.benchmark, dependence.pool, edges.position
