-- A run's responses with the items left out: how often each answer met each truth, with which label and score.
-- stored: per run
with counts as (
    select
        responses.run_id,
        responses.task,
        responses.score,
        responses.prediction,
        responses.truth,
        responses.label,
        count(*) as n
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    group by all
)

select
    *,
    macros.as_number(prediction) as prediction_number,
    macros.as_number(truth) as truth_number
from counts
