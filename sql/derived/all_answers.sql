-- The answers of every repeat, which the checks read. Only the rows that are `is_first` count items.
-- key: run_id, task, is_first, is_scored, score, prediction, truth, label, has_reply
select
    *,
    true as is_first
from derived.answers
union all by name
select
    *,
    false as is_first
from derived.later_answers
