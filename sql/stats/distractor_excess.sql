-- Whether a run picks a kind of error more often than blind guessing could. Holm across the run's labels.
-- key: run_id, task, label, among
-- stored: per group
-- method: student_t_above
select
    run_group,
    run_id,
    task,
    label,
    unnest(['all', 'wrong']) as among,
    unnest([t, t_of_wrong]) as t,
    unnest([n_clusters, n_wrong_clusters]) - 1 as df,
    run_id || unnest([' all', ' wrong']) as holm_family
from metrics.distractor_guessing
