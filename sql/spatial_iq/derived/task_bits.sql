-- Spatial-IQ's tasks, each with its bit in a task set. A task set lets a scene's twelve outcomes be one row.
-- key: task
-- stored: whole
select
    task,
    position,
    paper_id,
    name,
    1 << position as task_set
from definitions.tasks
where benchmark = 'spatial_iq'
