-- Each run's score on every leaf, ability and level and in total, under both weight sets.
-- As in the official scorer, a leaf with no item scores 0 and keeps its weight.
-- key: run_id, weight_set, node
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
    accuracy.ci_high,
    coalesce(accuracy.is_partial, true) as is_partial
from core.runs
cross join derived.spatialtree_nodes as nodes
left join analysis.accuracy on runs.run_id = accuracy.run_id and nodes.score_id = accuracy.task
where runs.benchmark = 'spatialtree'
order by runs.model asc, runs.condition asc, nodes.weight_set desc, nodes.position asc, nodes.node asc
