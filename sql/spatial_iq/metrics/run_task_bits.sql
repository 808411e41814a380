-- The set of tasks that each run has: those with at least one scored row.
-- key: run_id
-- stored: per run
select
    run_id,
    bit_or(scored) as task_set
from derived.outcomes
group by all
