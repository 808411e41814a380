-- The slope of each edge's dependent task on its prerequisites with item and run effects, resampling clusters.
-- Items and runs are numbered by name, so that the resamples do not depend on the order of loading.
-- key: run_group, edge_position
-- stored: per group
-- split: edge_position
-- method: clustered_slope
select
    members.run_group,
    members.benchmark,
    members.group_name,
    scores.edge_position,
    list_unique(list(members.run_number))::bigint as n_runs,
    count(*) as n,
    list_unique(list(items.cluster_number))::bigint as n_clusters,
    macros.lift(
        count(*), countif(scores.is_met), countif(scores.is_right), countif(scores.is_met and scores.is_right)
    ) as pooled_lift,
    list(items.cluster_number) as cluster,
    list(items.item_number) as item,
    list(members.run_number) as run,
    list(scores.is_met) as x,
    list(scores.is_right) as y
from derived.group_runs as members
inner join derived.edge_scores as scores on members.run_id = scores.run_id
inner join derived.items on scores.item_id = items.item_id
where members.is_pooled
group by all
