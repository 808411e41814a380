-- Whether a run picks a kind of error more often than blind guessing could. Holm across the run's rows.
-- stored: per pool
-- method: student_t_above
select
    pool,
    run_id,
    task,
    label,
    t,
    n_clusters - 1 as df,
    run_id as holm_family
from metrics.distractor_guessing
