-- Whether a run's total is correlated with the sum of its visible and hidden counts.
-- key: run_id
-- stored: per run
-- method: pearson
select
    run_id,
    r,
    n
from metrics.composition
