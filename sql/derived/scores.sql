-- The responses that count: those of current runs that are scored, or that the benchmark counts as wrong when blank.
-- key: run_id, item_id, task
select
    responses.run_id,
    runs.benchmark,
    responses.item_id,
    items.cluster_number,
    responses.task,
    coalesce(responses.score, 0) as score,
    responses.prediction,
    responses.truth,
    responses.label
from raw.responses
inner join raw.runs on responses.run_id = runs.run_id
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
inner join derived.items on responses.item_id = items.item_id
where runs.is_current and (responses.score is not null or benchmarks.counts_blank_as_wrong)
