-- Accuracy of every run on every task that it has, with a clustered 95% interval and the trivial baseline.
-- A composite, such as `overall`, is a score made of several tasks.
-- `coverage` is the scored share of the items that any current run of the same split has for the task. For a
-- weighted mean, it is at most the share of the weights that the run has.
-- key: run_id, task
select * exclude (chance, weight_share, position)
from stats.accuracy_intervals
order by benchmark, model, modality, condition, position, task
