-- The errors of $runs on each task that is answered with a number, in the order of $tasks.
-- key: run_id, task
select
    * exclude (benchmark, model, modality, n_clusters),
    n_too_low / n as share_too_low,
    n_too_high / n as share_too_high,
    n_off_by_one / n as share_off_by_one
from analysis.counting_errors
where run_id in $runs
order by run_id, list_position($tasks, task)
