-- How right each scene's last map is, beside the scene's average score. `r` and `p` are those of the whole run.
-- key: run_id, scene
-- table: Map against accuracy, scene by scene
-- chart: draw_map_against_accuracy
select
    tests.run_id,
    tests.model,
    tests.modality,
    tests.mode,
    tests.run_label,
    scenes.scene,
    scenes.map_correctness,
    scenes.value as accuracy,
    tests.r,
    tests.p,
    runs.display_name
from derived.theory_of_space_maps as scenes
inner join core.runs on scenes.run_id = runs.run_id
inner join theory_of_space.map_vs_accuracy as tests on scenes.run_id = tests.run_id and scenes.field = tests.field
where scenes.field = 'overall'
order by tests.run_label, tests.run_id, scenes.scene
