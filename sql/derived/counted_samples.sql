-- Every repeat that counts towards a current run's score, with its answer. A response without repeats is one.
-- key: run_id, item_id, task, repeat
with samples as (
    select
        *,
        true as is_repeat
    from raw.samples
    union all by name
    select
        *,
        false as is_repeat
    from raw.responses
    where n_repeats is null
)

select
    samples.run_id,
    samples.item_id,
    samples.task,
    samples.repeat,
    samples.is_repeat,
    coalesce(samples.score, 0) as score,
    samples.truth,
    nullif(trim(case when tasks.answers_by = 'label' then samples.label else samples.prediction end), '') as answer
from samples
inner join derived.run_tasks as tasks on samples.run_id = tasks.run_id and samples.task = tasks.task
inner join definitions.benchmarks on tasks.benchmark = benchmarks.benchmark
where samples.score is not null or benchmarks.counts_blank_as_wrong
