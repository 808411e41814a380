-- Each active run's cost in steps beside its average score, with their 95% intervals over scenes.
-- A passive run has no row, since no result file holds the scripted explorer's cost.
-- key: run_id
-- table: Cost against accuracy
-- chart: draw_cost_against_accuracy
select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.mode,
    runs.run_label,
    cost.value as cost,
    cost.ci_low as cost_ci_low,
    cost.ci_high as cost_ci_high,
    cost.n as cost_n,
    scores.accuracy,
    scores.ci_low,
    scores.ci_high,
    scores.n_clusters as n_scenes,
    scores.is_partial,
    runs.display_name
from derived.theory_of_space_runs as runs
inner join stats.theory_of_space_means as cost on runs.run_id = cost.run_id and cost.field = 'exploration.action_cost'
inner join analysis.accuracy as scores on runs.run_id = scores.run_id and scores.task = 'overall'
where runs.is_first_mode and coalesce(runs.mode, 'unknown') = 'unknown' and scores.accuracy is not null
order by runs.run_label, runs.run_id
