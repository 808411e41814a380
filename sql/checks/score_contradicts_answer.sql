-- The score disagrees with the recorded answer and truth.
-- A warning for any such item. Only numbers, letters and identical texts are judged: "twelve" may be right for 12.
with judged as (
    select
        *,
        coalesce(
            prediction_number = truth_number,
            macros.as_letter(prediction) = macros.as_letter(truth),
            nullif(prediction = truth, false)
        ) as is_right
    from derived.answers
    where score in (0, 1)
)

select
    run_id,
    task,
    'warning' as severity,
    format(
        'wrong answers scored 1: {:,}; right answers scored 0: {:,}',
        coalesce(sum(n) filter (score = 1), 0)::bigint,
        coalesce(sum(n) filter (score = 0), 0)::bigint
    ) as detail
from judged
where is_right != (score = 1)
group by run_id, task
