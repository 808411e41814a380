-- Every score of $runs, with what it lacks.
-- key: run_id, task
select
    run_id,
    task,
    n,
    n_clusters,
    accuracy,
    se,
    se as se_items,
    df,
    ci_low,
    ci_high,
    baseline,
    chance,
    coverage,
    is_partial,
    scored_tasks,
    lacking_tasks,
    n_absent,
    n_unscored,
    n_blank_repeats
from stats.accuracy_intervals
where run_id in $runs
order by run_id, position, task
