-- Chance is one over an attribute that some scored items lack, so the baseline is not that of guessing.
-- A note for any such task.
-- gravity: 4
-- effect: The baseline is missing, or is that of a constant answer.
-- remedy: Give every item the attribute.
-- key: run_id, task
select
    tasks.run_id,
    tasks.task,
    'note' as severity,
    format('some items have no usable {}, so chance is not known', tasks.chance_attribute) as detail
from derived.run_tasks as tasks
anti join metrics.task_chances as chances on tasks.run_id = chances.run_id and tasks.task = chances.task
where tasks.chance_attribute is not null and tasks.n > 0
