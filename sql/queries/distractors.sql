-- The wrong options that $runs picked, by task in the order of $tasks, the commonest first.
-- key: run_id, task, label
select
    * exclude (benchmark, model, modality, guess_low, p, p_of_wrong),
    (sum(n_picked) over (partition by run_id, task))::bigint as n_wrong
from analysis.distractors
where run_id in $runs
order by run_id asc, list_position($tasks, task) asc, n_picked desc, label asc
