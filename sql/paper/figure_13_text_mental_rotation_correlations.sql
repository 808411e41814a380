-- Figure 13: how each text run's mental-rotation scores correlate with its other scores.
-- As published, `within_scene` only selects scenes; it does not remove their means. Pairs with n = 0 are left out.
-- key: model, correlation_type, focus_task, task
-- group: text
select
    members.run_group as "group",
    members.model,
    members.display_name,
    measured.correlation_type,
    focus.paper_id as focus_task,
    focus.task as source_focus_task,
    focus.name as focus_name,
    other.paper_id as task,
    other.task as source_task,
    other.name as task_name,
    measured.r as pearson_r,
    tests.p as p_value,
    measured.n
from metrics.rotation_correlations as measured
inner join derived.text_runs as members using (run_group, run_id)
left join stats.rotation_correlations as tests using (run_group, run_id, correlation_type, focus_task, task)
inner join derived.task_bits as focus on measured.focus_task = focus.task
inner join derived.task_bits as other on measured.task = other.task
order by members.model, focus.position, other.position, measured.correlation_type
