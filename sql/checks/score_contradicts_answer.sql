-- The score disagrees with the recorded answer or label.
-- A warning for any such item. Only numbers, letters and identical texts are judged: "twelve" may be right for 12.
-- Labels are judged only in a run that uses the label `correct`.
-- key: run_id, task
-- stored: per run
with judged as (
    select
        *,
        coalesce(
            prediction_number = truth_number,
            macros.as_letter(prediction) = macros.as_letter(truth),
            nullif(prediction = truth, false),
            case when prediction is null and count(prediction) over (partition by run_id, task) > 0 then false end
        ) as answer_is_right,
        case
            when bool_or(lower(label) = 'correct') over (partition by run_id) then lower(label) = 'correct'
        end as label_is_right
    from derived.all_answers
    where score in (0, 1)
)

select
    run_id,
    task,
    'warning' as severity,
    format(
        'wrong or missing answers scored 1: {:,}; right answers scored 0: {:,}',
        coalesce(sum(n) filter (score = 1), 0)::bigint,
        coalesce(sum(n) filter (score = 0), 0)::bigint
    ) as detail
from judged
where answer_is_right != (score = 1) or label_is_right != (score = 1)
group by run_id, task
