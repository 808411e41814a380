-- Whether a multiple-choice run is right on a task more often than guessing would be.
-- key: run_id, task
-- stored: per run
-- method: binomial_tail
select
    run_id,
    task,
    n_correct as k,
    n,
    chance
from metrics.task_accuracy
where chance is not null
