-- Figure 18: each camera factor's effect on each text run and task.
-- As published, the two levels are treated as independent samples although they show the same poses.
-- key: model, task, factor
-- group: text
select
    members.run_group as "group",
    members.model,
    members.display_name,
    tasks.paper_id as task,
    tasks.task as source_task,
    tasks.name as task_name,
    effects.factor,
    effects.low_level,
    effects.high_level,
    effects.delta as delta_high_minus_low,
    effects.se,
    tests.p as p_value,
    effects.delta - 1.96 * effects.se as ci_low,
    effects.delta + 1.96 * effects.se as ci_high,
    effects.n_low,
    effects.n_high
from metrics.camera_unpaired as effects
inner join derived.text_runs as members using (run_id)
left join stats.camera_unpaired as tests using (run_id, task, factor)
inner join derived.task_bits as tasks using (task)
order by members.model asc, tasks.position asc, effects.factor desc
