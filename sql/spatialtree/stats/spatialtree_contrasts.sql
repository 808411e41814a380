-- Each signed sum of runs with its 95% interval, for every node that it is of.
-- key: run_id, contrast, weight_set, node
select
    contrasts.*,
    nodes.* exclude (score_id),
    macros.within_range(estimate - critical.t * se, estimate, -reach, reach) as ci_low,
    macros.within_range(estimate + critical.t * se, estimate, -reach, reach) as ci_high
from metrics.spatialtree_contrasts as contrasts
inner join derived.spatialtree_nodes as nodes on contrasts.score_id = nodes.score_id
left join stats.critical_values as critical on contrasts.df = critical.df
