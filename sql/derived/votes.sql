-- How often a run gave each answer to an item, and what those repeats scored. An item without repeats has one vote.
-- Spellings of one answer count together. Where options are shuffled, a label says more than a letter, and is the
-- answer. The blank answers share a row whose `answer_key` is NULL, and which is never the commonest.
-- key: run_id, item_id, task, answer_key
with samples as (
    select
        run_id,
        item_id,
        task,
        score,
        prediction,
        truth,
        label
    from raw.samples
    union all
    select
        run_id,
        item_id,
        task,
        score,
        prediction,
        truth,
        label
    from raw.responses
    where n_repeats is null
),

counted as (
    select
        samples.run_id,
        samples.item_id,
        samples.task,
        coalesce(samples.score, 0) as score,
        samples.truth,
        nullif(trim(case when tasks.answers_by = 'label' then samples.label else samples.prediction end), '') as answer
    from samples
    inner join derived.run_tasks as tasks on samples.run_id = tasks.run_id and samples.task = tasks.task
    inner join definitions.benchmarks on tasks.benchmark = benchmarks.benchmark
    where samples.score is not null or benchmarks.counts_blank_as_wrong
),

votes as (
    select
        run_id,
        item_id,
        task,
        macros.answer_key(answer) as answer_key,
        min(answer) as answer,
        min(truth) as truth,
        count(*) as n,
        macros.score_sum(score) as total,
        macros.score_sum(score * score) as squares
    from counted
    group by all
)

select
    *,
    answer_key is not null
    and n = max(case when answer_key is not null then n end) over (partition by run_id, item_id, task) as is_commonest
from votes
