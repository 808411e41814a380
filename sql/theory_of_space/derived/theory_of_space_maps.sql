-- Each scene's last map beside each of its scores and its information gain, in the default or an unknown mode.
-- key: run_id, field, scene
select
    maps.run_id,
    other.field,
    maps.scene,
    maps.total as map_correctness,
    other.total / other.size as value
from derived.theory_of_space_scenes as maps
inner join derived.theory_of_space_runs as runs on maps.run_id = runs.run_id
inner join derived.theory_of_space_scenes as other on maps.run_id = other.run_id and maps.scene = other.scene
where
    maps.field = 'cogmap.exploration.correctness.last_global_vs_gt_full.overall'
    and (other.is_score or other.field = 'exploration.final_information_gain')
    and coalesce(runs.mode, 'unknown') = 'unknown'
