-- Accuracy of every run on every task that it has, with a clustered 95% interval and the trivial baseline.
-- A composite, such as `overall`, is a score made of several tasks.
-- `coverage` is the scored share of the items that any current run of the same split has for the task. For a
-- weighted mean, it is at most the share of the weights that the run has. A score that `is_partial` cannot be
-- set beside a complete run's.
-- key: run_id, task
select
    * exclude (
        chance, is_binary, df, lowest, item_share, weight_share, scored_tasks, lacking_tasks, n_absent,
        n_blank_repeats, position
    )
from stats.accuracy_intervals
order by benchmark, model, modality, condition, position, task
