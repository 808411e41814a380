-- The pools of runs that hold any of $runs.
-- key: pool
select distinct group_name as pool
from derived.group_runs
where is_pooled and run_id in $runs
order by pool
