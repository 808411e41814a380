-- The direct prerequisites of each benchmark's traced task, in the order of its definition.
-- key: benchmark, component
select
    edges.benchmark,
    edges.position,
    edges.prerequisites[1] as component
from definitions.edges
inner join definitions.benchmarks on edges.benchmark = benchmarks.benchmark and edges.dependent = benchmarks.traced_task
where len(edges.prerequisites) = 1
