-- Table 5: the twelve tasks. `query_text` describes each question; it is not the prompt's wording.
select
    paper_id as task,
    tasks.task as source_task,
    name as task_name,
    question as query_text
from main.tasks
where benchmark = 'spatial_iq'
order by position
