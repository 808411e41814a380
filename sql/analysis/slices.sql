-- Accuracy of every run on every task at each level of its benchmark's factors, with a clustered 95% interval.
-- A factor with bins has those as its levels. `position` orders bins and numbers, and is NULL for other levels.
-- `is_partial` is of the run's whole score on the task.
-- key: run_id, task, factor, level
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    slices.task,
    slices.factor,
    slices.level,
    slices.position,
    slices.n,
    slices.n_clusters,
    slices.accuracy,
    slices.se,
    macros.within_range(
        macros.score_bound(whole.is_binary, slices.accuracy, slices.se, slices.n, slices.n_clusters, -critical.t),
        slices.accuracy, 0, 1
    ) as ci_low,
    macros.within_range(
        macros.score_bound(whole.is_binary, slices.accuracy, slices.se, slices.n, slices.n_clusters, critical.t),
        slices.accuracy, 0, 1
    ) as ci_high,
    runs.condition,
    whole.is_partial
from metrics.slice_accuracy as slices
inner join core.runs on slices.run_id = runs.run_id
inner join stats.accuracy_intervals as whole on slices.run_id = whole.run_id and slices.task = whole.task
inner join derived.factors on runs.benchmark = factors.benchmark and slices.factor = factors.factor
left join definitions.tasks on runs.benchmark = tasks.benchmark and slices.task = tasks.task
left join stats.critical_values as critical on slices.df = critical.df
order by
    runs.benchmark, runs.model, runs.modality, runs.condition, tasks.position, slices.task, factors.position,
    slices.position, slices.level
