-- Each edge of the hierarchy within each run, in both directions, with clustered 95% intervals.
-- `n` counts the scenes that meet the condition. Rates are not chance-adjusted.
with estimates as (
    select
        conditionals.*,
        critical.t,
        macros.effective_n(rate, se, n, conditionals.n_clusters) as n_effective
    from metrics.conditionals
    left join stats.critical_values as critical on conditionals.n_clusters = critical.n_clusters
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    edges.relation,
    edges.edge,
    array_to_string(edges.prerequisites, '&') as prerequisite,
    edges.dependent,
    estimates.conditional,
    estimates.n,
    estimates.n_clusters,
    estimates.n_both,
    estimates.rate,
    estimates.se,
    macros.wilson_bound(rate * n_effective, n_effective, -t) as ci_low,
    macros.wilson_bound(rate * n_effective, n_effective, t) as ci_high
from estimates
inner join core.runs on estimates.run_id = runs.run_id
inner join derived.edges on estimates.edge = edges.edge
where edges.variant = 'prespecified_s8'
order by runs.model, runs.modality, edges.position, estimates.conditional
