-- Items with a blank score are left out of the accuracy, and may not be like the rest.
-- A warning from 1% of a task's items, unless the benchmark counts them as wrong. A task with neither scores nor
-- answers was not asked.
-- key: run_id, task
select
    run_id,
    task,
    'warning' as severity,
    format('{:,} of {:,} items are unscored ({})', n_unscored, n_items, macros.percent(n_unscored / n_items)) as detail
from metrics.answer_counts
inner join derived.run_tasks as counted using (run_id, task)
where counted.n < n_items and n_unscored >= 0.01 * n_items and (n_unscored < n_items or n_answers > 0)
