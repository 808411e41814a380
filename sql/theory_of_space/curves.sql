-- The measures turn by turn, with 95% intervals over scenes.
-- For information gain, a scene that has ended keeps its last value. Any other curve is of the `n` scenes that have a
-- value at that probed turn, so its late turns are of the longest explorations alone.
-- key: run_id, field, turn
-- table: Turn by turn
-- chart: draw_curves
select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.run_label,
    means.* exclude (run_id, n_scenes),
    runs.display_name
from stats.theory_of_space_means as means
inner join derived.theory_of_space_runs as runs on means.run_id = runs.run_id
where means.turn > 0 and runs.is_first_mode
order by runs.run_label, runs.run_id, means.field, means.turn
