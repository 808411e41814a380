-- How much likelier a task is right when its prerequisites are, allowing for hard items and able responders.
-- One row per pool of runs and edge. `pooled_lift` allows for neither. `slope` is NULL for a single run.
-- key: benchmark, pool, edge
select
    slopes.group_name as pool,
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
    slopes.pooled_lift,
    slopes.benchmark
from stats.dependence as slopes
inner join definitions.edges on slopes.benchmark = edges.benchmark and slopes.edge_position = edges.position
order by slopes.benchmark, slopes.group_name, edges.position
