-- The correlation between a hierarchy bundle and Object Counting with scene and run effects removed.
-- stored: per group
-- method: fixed_effects_correlation
select
    scores.run_group,
    scores.bundle,
    list(scenes.scene_number order by scenes.scene_number, members.run_number) as scene,
    list(members.run_number order by scenes.scene_number, members.run_number) as run,
    list(scores.points order by scenes.scene_number, members.run_number) as x,
    list(scores.total_score order by scenes.scene_number, members.run_number) as y
from metrics.bundle_scores as scores
inner join derived.group_runs as members on scores.run_group = members.run_group and scores.run_id = members.run_id
inner join derived.scenes on scores.item_id = scenes.item_id
where scores.run_group = 'text' and scores.kind = 'hierarchy' and scores.total_score is not null
group by all
