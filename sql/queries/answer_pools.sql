-- The pool that each of $runs is in.
-- key: run_id
select
    run_id,
    pool
from derived.answer_pools
where run_id in $runs
