-- The within-scene lift against shuffles of "met" among each run's rows. FDR over the edges.
-- key: edge
-- stored: per group
-- method: lift_permutation
with per_run as (
    select
        members.run_group,
        members.model,
        scores.edge,
        [count(*), sum(scores.met), sum(scores.dependent), sum(scores.met * scores.dependent)]::bigint[] as counts
    from derived.text_runs as members
    inner join metrics.scene_edges as scores on members.run_id = scores.run_id
    inner join metrics.edge_scenes as scenes on scores.edge = scenes.edge and scores.item_id = scenes.item_id
    where scenes.subset = 'all' and scenes.varies
    group by all
)

select
    per_run.run_group,
    per_run.edge,
    list(per_run.counts order by per_run.model) as counts,
    per_run.run_group as fdr_family
from per_run
inner join metrics.tested_lifts as lifts on per_run.run_group = lifts.run_group and per_run.edge = lifts.edge
group by all
