-- Both conditional rates of each edge that a run has, with clustered standard errors. Each is over the items
-- that meet its condition, and is NULL when none does. `n_scored` counts the items with all the edge's tasks scored.
-- key: run_id, edge_position, conditional
-- stored: per run
with clusters as (
    select
        scores.run_id,
        scores.edge_position,
        items.cluster_number,
        count(*) as n_scored,
        count(*) filter (scores.is_met) as n_met,
        count(*) filter (scores.is_right) as n_dependent,
        count(*) filter (scores.is_met and scores.is_right) as n_both
    from derived.edge_scores as scores
    inner join derived.items on scores.item_id = items.item_id
    group by all
),

conditions as (
    select
        run_id,
        edge_position,
        unnest(['dependent_given_prerequisite', 'prerequisite_given_dependent']) as conditional,
        unnest([n_met, n_dependent]) as size,
        n_scored,
        n_both
    from clusters
)

select
    run_id,
    edge_position,
    conditional,
    sum(size)::bigint as n,
    count(*) filter (size > 0) as n_clusters,
    macros.ratio(sum(n_both), n) as rate,
    macros.whole_clustered_se(size, n_both) as se,
    sum(n_scored)::bigint as n_scored,
    sum(n_both)::bigint as n_both
from conditions
group by run_id, edge_position, conditional
