-- How many of a run's items on a task are scored, and how many were scored 0 for want of an answer.
-- That is NULL where the file keeps no answers. One with truths and nothing right is taken to have lost them all.
-- stored: per run
select
    run_id,
    task,
    sum(n)::bigint as n_items,
    coalesce(sum(n) filter (score is null), 0)::bigint as n_unscored,
    coalesce(sum(n) filter (prediction is not null), 0)::bigint as n_answers,
    case
        when n_answers > 0 or (max(score) = 0 and count(truth) > 0)
            then coalesce(sum(n) filter (score = 0 and prediction is null), 0)::bigint
    end as n_unanswered
from derived.answers
group by run_id, task
