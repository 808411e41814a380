-- The responses that count: those of current runs that are scored, or that the benchmark counts as wrong when blank.
-- `first_score` is that of the first repeat, whose answer this is. It serves wherever an item is either right or wrong.
-- key: run_id, item_id, task
select
    responses.run_id,
    runs.benchmark,
    responses.item_id,
    items.cluster_number,
    responses.task,
    case
        when benchmarks.counts_blank_as_wrong and responses.n_scored_repeats < responses.n_repeats
            then coalesce(responses.score, 0) * responses.n_scored_repeats / responses.n_repeats
        else coalesce(responses.score, 0)
    end as score,
    coalesce(
        macros.first_score(responses.score, responses.n_repeats, responses.first_score),
        case when benchmarks.counts_blank_as_wrong then 0 end
    ) as first_score,
    responses.prediction,
    responses.truth,
    responses.label
from raw.responses
inner join raw.runs on responses.run_id = runs.run_id
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
inner join derived.items on responses.item_id = items.item_id
where runs.is_current and (responses.score is not null or benchmarks.counts_blank_as_wrong)
