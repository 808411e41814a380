-- Each run's plain mean over its responses to a task, even where its harness scores the task all or nothing.
-- key: run_id, task
select
    run_id,
    task,
    count(*) as n,
    macros.score_sum(score) / count(*) as accuracy
from derived.scores
group by all
