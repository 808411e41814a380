-- How many responses go into the scores of each of $runs on $tasks.
-- key: run_id
select
    run_id,
    sum(n)::bigint as n
from stats.accuracy_intervals
where run_id in $runs and task in $tasks
group by run_id
