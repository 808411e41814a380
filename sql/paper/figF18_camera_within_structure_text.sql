-- Figure 18, paired: each camera factor's effect within a pose, per text run and task.
-- As published, `task` is the file's column name, and the `n_struct_` columns count poses, not structures.
-- key: model, task
-- group: text
select
    members.run_group as modality,
    members.model,
    tasks.task,
    tasks.name as task_display,
    max(effects.delta) filter (effects.factor = 'perspective') as perspective_delta,
    max(effects.t) filter (effects.factor = 'perspective') as t_perspective,
    max(tests.p) filter (effects.factor = 'perspective') as p_perspective,
    max(effects.n_poses) filter (effects.factor = 'perspective') as n_struct_perspective,
    max(effects.delta) filter (effects.factor = 'offset') as offset_delta,
    max(effects.t) filter (effects.factor = 'offset') as t_offset,
    max(tests.p) filter (effects.factor = 'offset') as p_offset,
    max(effects.n_poses) filter (effects.factor = 'offset') as n_struct_offset,
    max(tests.p_fdr) filter (effects.factor = 'perspective') as p_perspective_fdr,
    max(tests.p_fdr) filter (effects.factor = 'offset') as p_offset_fdr
from metrics.camera_paired as effects
inner join derived.text_runs as members using (run_id)
left join stats.camera_paired as tests using (run_id, task, factor)
inner join derived.task_bits as tasks using (task)
group by members.run_group, members.model, tasks.task, tasks.name, tasks.position
order by members.model, tasks.position
