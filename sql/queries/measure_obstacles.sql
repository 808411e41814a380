-- The scores of $runs that cannot be measured by $measure at $k, and why.
-- key: run_id, task
select
    run_id,
    score_id as task,
    coalesce(obstacle, 'few_repeats') as obstacle,
    most_k
from derived.score_measures
where run_id in $runs and measure = $measure and (obstacle is not null or most_k < $k)
order by run_id, task
