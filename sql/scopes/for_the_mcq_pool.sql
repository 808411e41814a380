-- What the multiple-choice runs reveal together stays while they do.
select
    pool,
    run_id
from derived.pool_runs
where pool = 'mcq'
