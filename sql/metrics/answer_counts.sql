-- How many of a run's items on a task are scored, and how many were scored 0 for want of an answer.
-- An answer that is no number or letter, where the truth is one, counts as missing. Labels stand in for answers.
-- NULL where the file keeps neither; but one with truths and nothing right is taken to have lost them all.
-- `n_answers`, `n_counted` and `n_unanswered` count every repeat.
-- key: run_id, task
-- stored: per run
with judged as (
    select
        *,
        is_counted and coalesce(score, 0) = 0 and (score is not null or is_scored is not true) as is_zero,
        prediction is null
        or (truth_number is not null and prediction_number is null)
        or (macros.as_letter(truth) is not null and macros.as_letter(prediction) is null) as is_missing
    from derived.all_answers
)

select
    run_id,
    task,
    (sum(n) filter (is_first))::bigint as n_items,
    coalesce(sum(n) filter (is_counted), 0)::bigint as n_counted,
    coalesce(sum(n) filter (is_first and not is_scored), 0)::bigint as n_unscored,
    coalesce(sum(n) filter (prediction is not null), 0)::bigint as n_answers,
    case
        when n_answers = 0 and count(label) > 0 then coalesce(sum(n) filter (is_zero and label is null), 0)
        when n_answers > 0 or (max(score) = 0 and count(truth) > 0)
            then coalesce(sum(n) filter (is_zero and is_missing), 0)
    end::bigint as n_unanswered
from judged
group by run_id, task
