-- The correlation between a hierarchy bundle and Object Counting with scene and run effects removed.
-- key: bundle
-- stored: per group
-- method: fixed_effects_correlation
select
    scores.run_group,
    scores.bundle,
    list(scenes.scene_number) as item,
    list(members.run_number) as run,
    list(scores.points) as x,
    list(scores.total_score) as y
from metrics.bundle_scores as scores
inner join derived.text_runs as members on scores.run_group = members.run_group and scores.run_id = members.run_id
inner join derived.scenes on scores.item_id = scenes.item_id
where scores.kind = 'hierarchy' and scores.total_score is not null
group by all
