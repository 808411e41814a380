-- The correlation between each two of SpatialTree's abilities, and each two of its leaves, across runs.
-- A run with no item of one is left out of its pairs.
-- key: kind, node_a, node_b
with scores as (
    select
        means.run_id,
        nodes.kind,
        nodes.node,
        -- Measured from the smallest, so that a constant ability has a variance of exactly 0.
        means.accuracy - min(means.accuracy) over (partition by nodes.node) as score
    from metrics.accuracy as means
    inner join derived.spatialtree_nodes as nodes on means.task = nodes.score_id
    semi join core.runs on means.run_id = runs.run_id and runs.benchmark = 'spatialtree'
    where means.n > 0 and nodes.weight_set = 'scorer' and nodes.kind in ('ability', 'leaf')
)

select
    a.kind,
    a.node as node_a,
    b.node as node_b,
    count(*) as n,
    macros.correlation(a.score, b.score) as r
from scores as a
inner join scores as b on a.run_id = b.run_id and a.kind = b.kind and a.node < b.node
group by a.kind, a.node, b.node
