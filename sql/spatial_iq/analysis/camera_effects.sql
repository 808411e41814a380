-- The change in accuracy from a camera factor's lowest level to its highest, per run and task.
-- Paired within poses, with the other factor held still. Clustered by structure; Holm across a run's tasks.
-- key: run_id, task, factor
select
    runs.run_id,
    runs.model,
    runs.modality,
    effects.task,
    effects.factor,
    effects.low_level,
    effects.high_level,
    effects.n_poses,
    effects.n_clusters,
    effects.delta as difference,
    effects.se,
    macros.within_range(effects.delta - critical.t * effects.se, effects.delta, -1, 1) as ci_low,
    macros.within_range(effects.delta + critical.t * effects.se, effects.delta, -1, 1) as ci_high,
    tests.p,
    tests.p_holm
from metrics.camera_paired as effects
inner join core.runs on effects.run_id = runs.run_id
inner join derived.task_bits as tasks on effects.task = tasks.task
inner join stats.camera_clustered as tests
    on effects.run_id = tests.run_id and effects.task = tests.task and effects.factor = tests.factor
left join stats.critical_values as critical on effects.n_clusters - 1 = critical.df
where effects.n_poses > 0
order by runs.model, runs.modality, effects.factor, tasks.position
