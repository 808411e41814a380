-- How much likelier a task is right when its prerequisites are, allowing for hard scenes and able responders.
-- One row per pool of runs and edge. `pooled_lift` allows for neither. `slope` is NULL for a single run.
select
    slopes.pool,
    edges.relation,
    edges.edge,
    array_to_string(edges.prerequisites, '&') as prerequisite,
    edges.dependent,
    slopes.n_runs,
    slopes.n,
    slopes.n_clusters,
    slopes.slope,
    slopes.ci_low,
    slopes.ci_high,
    slopes.pooled_lift
from stats.dependence as slopes
inner join derived.edges on slopes.edge = edges.edge
order by slopes.pool, edges.position
