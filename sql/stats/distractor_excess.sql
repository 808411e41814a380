-- Whether a run picks a kind of error more often than blind guessing could. Holm across the run's labels.
-- stored: per mcq run
-- method: student_t_above
select
    run_id,
    task,
    label,
    unnest(['all', 'wrong']) as among,
    unnest([t, t_of_wrong]) as t,
    unnest([n_clusters, n_wrong_clusters]) - 1 as df,
    run_id || unnest([' all', ' wrong']) as holm_family
from metrics.distractor_guessing
