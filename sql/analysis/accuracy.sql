-- Accuracy of every run on every task that it has, with a clustered 95% interval and the trivial baseline.
-- A composite, such as `overall`, is a score made of several tasks.
-- `coverage` is the scored share of the items that any current run of the same split has for the task.
select * exclude (position)
from stats.accuracy_intervals
order by benchmark, model, modality, condition, position, task
