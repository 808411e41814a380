-- Table 5: the twelve tasks. `query_text` describes each question; it is not the prompt's wording.
-- key: task
select
    tasks.paper_id as task,
    tasks.task as source_task,
    tasks.name as task_name,
    tasks.question as query_text
from core.tasks
where tasks.benchmark = 'spatial_iq'
order by tasks.position
