-- The slope of a dependent task on its joint prerequisite with scene and run effects, and its interval.
-- Scenes and runs are numbered by name, so that the resamples do not depend on the order of loading.
-- key: subset, edge
-- stored: per group
-- method: fixed_effects_slope
select
    members.run_group,
    members.subset,
    scores.edge,
    list(scenes.scene_number) as item,
    list(members.run_number) as run,
    list(scores.met) as x,
    list(scores.dependent) as y
from metrics.subset_runs as members
inner join metrics.scene_edges as scores on members.run_id = scores.run_id
inner join derived.edge_bits as edges on scores.edge = edges.edge
inner join derived.scenes on scores.item_id = scenes.item_id
where edges.is_joint and edges.variant = 'prespecified_s8'
group by all
