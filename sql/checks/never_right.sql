-- Nothing is scored right on any task, which even a constant answer would seldom manage.
-- A warning from 100 scores over two or more tasks.
-- gravity: 1
-- effect: The scorer probably could not read the answers.
-- remedy: Look at some replies in the view responses, and score the run again.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('all {:,} of its scores are 0', sum(n)::bigint) as detail
from metrics.accuracy
where not is_composite
group by run_id
having max(accuracy) = 0 and sum(n) >= 100 and count(*) >= 2
