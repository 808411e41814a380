-- Whether a run picks a kind of distractor more often than one option would be guessed.
-- key: run_id, task, label
-- stored: per run
-- method: binomial_tail
select
    run_id,
    task,
    label,
    n_picked as k,
    n_total as n,
    chance
from metrics.wrong_answers
