-- One row per run, scene, scored task and camera factor: the factor's level there, the other factor's
-- level, and the levels that occur anywhere in the run.
with scene_levels as (
    select
        item_id,
        pose_number,
        unnest(['perspective', 'offset']) as factor,
        unnest([perspective, camera_offset]) as level,
        unnest([camera_offset, perspective]) as other_level
    from derived.scenes
),

run_levels as (
    select
        outcomes.run_id,
        scene_levels.factor,
        count(distinct scene_levels.level) as n_levels,
        min(scene_levels.level) as low_level,
        max(scene_levels.level) as high_level
    from derived.outcomes
    inner join scene_levels on outcomes.item_id = scene_levels.item_id
    group by all
)

select
    run_levels.*,
    scores.task,
    scores.score,
    scene_levels.pose_number,
    scene_levels.level,
    scene_levels.other_level
from metrics.task_scores as scores
inner join scene_levels on scores.item_id = scene_levels.item_id
inner join run_levels on scores.run_id = run_levels.run_id and scene_levels.factor = run_levels.factor
