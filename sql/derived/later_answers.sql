-- The same as `derived.answers`, for the repeats after each item's first.
-- key: run_id, task, score, prediction, truth, label, has_reply
-- stored: per run
with counts as (
    select
        samples.run_id,
        samples.task,
        samples.score,
        samples.score is not null or benchmarks.counts_blank_as_wrong as is_counted,
        case when benchmarks.is_exact_match then samples.prediction end as prediction,
        case when benchmarks.is_exact_match then samples.truth end as truth,
        case when benchmarks.is_exact_match then samples.label end as label,
        samples.reply is not null as has_reply,
        count(*) as n
    from raw.samples
    inner join core.runs on samples.run_id = runs.run_id
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    where not samples.is_first
    group by all
)

select
    *,
    macros.as_number(prediction) as prediction_number,
    macros.as_number(truth) as truth_number
from counts
