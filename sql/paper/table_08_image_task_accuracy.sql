-- Table 8 and Figure 17: each image run's accuracy on each task.
-- As published, the intervals treat scenes as independent.
-- key: model, task
-- group: image
select * exclude (row_order)
from layouts.task_accuracy
where "group" = 'image'
order by row_order
