-- Figure 25: each trained checkpoint's accuracy on each task.
-- As published, the intervals treat scenes as independent.
-- key: model, task
-- group: trained_text
select * exclude (row_order)
from layouts.task_accuracy
where "group" = 'trained_text'
order by row_order
