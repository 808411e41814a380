-- Figure 15: accuracy on each task with 3, 4 and 5 choices.
-- As published, the intervals treat scenes as independent.
-- key: model, task
-- group: mcq345
select * exclude (row_order)
from layouts.task_accuracy
where "group" = 'mcq345'
order by row_order
