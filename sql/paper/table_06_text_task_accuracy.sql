-- Table 6 and Figure 4: each text run's accuracy on each task.
-- As published, the intervals treat scenes as independent.
-- key: model, task
-- group: text
select * exclude (row_order)
from layouts.task_accuracy
where "group" = 'text'
order by row_order
