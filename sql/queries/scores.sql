-- Every score of $runs, with whether it rests on too few of the items.
-- key: run_id, task
select
    run_id,
    task,
    n,
    n_clusters,
    accuracy,
    se,
    ci_low,
    ci_high,
    baseline,
    coverage,
    macros.is_partial(coverage) or weight_share < 1 as is_partial
from stats.accuracy_intervals
where run_id in $runs
order by run_id, position, task
