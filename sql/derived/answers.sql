-- A run's responses with the items left out: how often each answer met each truth, with which label and score.
-- Only scores are kept for a benchmark whose answers are not matched against the truth.
-- Of an item's repeats, this has the first. `is_scored` and `is_counted` are of the item, and so of any repeat.
-- key: run_id, task, is_scored, score, prediction, truth, label, has_reply
-- stored: per run
with counts as (
    select
        responses.run_id,
        responses.task,
        macros.first_score(responses.score, responses.n_repeats, responses.first_score) as score,
        responses.score is not null as is_scored,
        responses.score is not null or benchmarks.counts_blank_as_wrong as is_counted,
        case when benchmarks.is_exact_match then responses.prediction end as prediction,
        case when benchmarks.is_exact_match then responses.truth end as truth,
        case when benchmarks.is_exact_match then responses.label end as label,
        responses.reply is not null as has_reply,
        count(*) as n
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    group by all
)

select
    *,
    macros.as_number(prediction) as prediction_number,
    macros.as_number(truth) as truth_number
from counts
