-- Table 7: each 5-choice run's accuracy on each task.
-- As published, the intervals treat scenes as independent.
-- key: model, task
-- group: mcq5
select * exclude (row_order)
from layouts.task_accuracy
where "group" = 'mcq5'
order by row_order
