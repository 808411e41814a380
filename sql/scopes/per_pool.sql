-- A pool's rows stay while its members do.
select
    pool,
    run_id,
    n_choices,
    run_number
from derived.pool_runs
