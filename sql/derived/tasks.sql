-- Spatial-IQ's tasks, each with its bit in a task set.
-- stored: whole
select
    task,
    position,
    paper_id,
    name,
    1 << position as task_set
from seeds.tasks
where benchmark = 'spatial_iq'
