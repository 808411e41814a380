-- Each edge of the hierarchy within each run, in both directions, with clustered 95% intervals.
-- `n` counts the items that meet the condition. Rates are not chance-adjusted.
-- key: run_id, edge, conditional
select
    runs.run_id,
    runs.model,
    runs.modality,
    edges.relation,
    edges.edge,
    array_to_string(edges.prerequisites, '&') as prerequisite,
    edges.dependent,
    rates.conditional,
    rates.n,
    rates.n_clusters,
    rates.n_both,
    rates.rate,
    rates.se,
    macros.score_bound(true, rates.rate, rates.se, rates.n, rates.n_clusters, -critical.t) as ci_low,
    macros.score_bound(true, rates.rate, rates.se, rates.n, rates.n_clusters, critical.t) as ci_high,
    runs.benchmark
from metrics.conditionals as rates
inner join core.runs on rates.run_id = runs.run_id
inner join definitions.edges on runs.benchmark = edges.benchmark and rates.edge_position = edges.position
left join stats.critical_values as critical on rates.n_clusters - 1 = critical.df
order by runs.benchmark, runs.model, runs.modality, runs.condition, edges.position, rates.conditional
