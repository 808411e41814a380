-- Each run's score on every leaf, ability and level and in total, under both weight sets.
-- As in the official scorer, a leaf with no item scores 0 and keeps its weight.
with nodes as (
    select distinct * exclude (task, weight) from seeds.spatialtree_nodes
)

select
    runs.run_id,
    runs.model,
    nodes.weight_set,
    nodes.kind,
    nodes.node,
    coalesce(accuracy.n, 0) as n,
    coalesce(accuracy.accuracy, 0) as score,
    accuracy.se,
    accuracy.ci_low,
    accuracy.ci_high
from core.runs
cross join nodes
left join analysis.accuracy on runs.run_id = accuracy.run_id and nodes.score_name = accuracy.task
where runs.benchmark = 'spatialtree'
order by runs.model asc, runs.condition asc, nodes.weight_set desc, nodes.position asc, nodes.node asc
