-- The paired test of each camera factor, for the text group's runs. FDR across a run's tasks, per factor.
-- key: run_id, task, factor
-- stored: per run
-- method: student_t
select
    effects.run_id,
    effects.task,
    effects.factor,
    effects.t,
    effects.n_poses - 1 as df,
    members.model || ' ' || effects.factor as fdr_family
from metrics.camera_paired as effects
inner join derived.text_runs as members on effects.run_id = members.run_id
