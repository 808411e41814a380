-- The first failures of $runs, by component in the order of $tasks, the commonest first.
-- key: run_id, component, first_failure
select
    run_id,
    component,
    first_failure,
    n,
    n_failures,
    share
from analysis.first_failures
where run_id in $runs
order by run_id asc, list_position($tasks, component) asc, share desc, first_failure asc
