-- How many of a run's items on a task are scored, and how many were scored 0 for want of an answer.
-- An answer that is no number or letter, where the truth is one, counts as missing. Labels stand in for answers.
-- `n_unanswered` is NULL where the file keeps neither; but one with truths and nothing right is taken to have lost
-- them all. Only `n_items` and `n_unscored` count items. The other columns count every repeat.
-- key: run_id, task
-- stored: per run
with judged as (
    select
        *,
        is_counted and coalesce(score, 0) = 0 and (score is not null or is_scored is not true) as is_zero,
        -- Where a reply can be right without an answer, a judge has read the replies themselves.
        bool_or(prediction is null and has_reply and score > 0) over (partition by run_id, task) as has_judge,
        case
            when prediction is null then not (has_reply and coalesce(has_judge, false))
            when truth_number is not null then prediction_number is null
            when macros.as_letter(truth) is not null then macros.option_letter(prediction) is null
            else false
        end as is_missing
    from derived.all_answers
)

select
    run_id,
    task,
    (sum(n) filter (is_first))::bigint as n_items,
    sum(n)::bigint as n_samples,
    coalesce(sum(n) filter (is_counted), 0)::bigint as n_counted,
    coalesce(sum(n) filter (is_first and not is_scored), 0)::bigint as n_unscored,
    case when n_samples > n_items then coalesce(sum(n) filter (score is null), 0) else 0 end::bigint as n_blank_repeats,
    coalesce(sum(n) filter (prediction is not null), 0)::bigint as n_answers,
    case
        when n_answers = 0 and count(label) > 0 then coalesce(sum(n) filter (is_zero and label is null), 0)
        when n_answers > 0 or (max(score) = 0 and count(truth) > 0)
            then coalesce(sum(n) filter (is_zero and is_missing), 0)
    end::bigint as n_unanswered,
    case when bool_or(has_reply) then sum(n) filter (is_zero and not has_reply) end::bigint
        as n_empty_replies
from judged
group by run_id, task
