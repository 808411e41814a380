-- The slope of each edge's dependent task on its prerequisites with scene and run effects, resampling structures.
-- Scenes and runs are numbered by name, so that the resamples do not depend on the order of loading.
-- stored: per pool
-- method: clustered_slope
select
    members.pool,
    scores.edge,
    count(distinct members.run_number) as n_runs,
    count(*) as n,
    count(distinct scenes.cluster_number) as n_clusters,
    macros.lift(count(*), sum(scores.met), sum(scores.dependent), sum(scores.met * scores.dependent)) as pooled_lift,
    list(scenes.cluster_number) as cluster,
    list(scenes.scene_number) as scene,
    list(members.run_number) as run,
    list(scores.met) as x,
    list(scores.dependent) as y
from derived.pool_runs as members
inner join metrics.edge_scores as scores on members.run_id = scores.run_id
inner join derived.edges on scores.edge = edges.edge
inner join derived.scenes on scores.item_id = scenes.item_id
where edges.variant = 'prespecified_s8'
group by all
