-- Each item across the runs of a pool, to find the questions whose truth is probably wrong.
-- `discrimination` is the correlation, across runs, of the item's score with the score on the task's other items.
-- The strong runs are the non-human ones at or above their median on the task. `top_answer` is their commonest
-- answer, and `top_share` the share of them that give it. An item `is_suspect` when four or more strong runs have it,
-- and 80% of them give one answer that is scored wrong. That is a lead and no proof, since models share biases.
-- key: benchmark, pool, task, item
with responses as not materialized (
    select
        pools.benchmark,
        pools.pool,
        scores.task,
        scores.item_id,
        scores.score,
        scores.truth,
        round((own.accuracy * own.n - scores.score) / nullif(own.n - 1, 0), 12) as rest
    from derived.scores
    inner join derived.answer_pools as pools on scores.run_id = pools.run_id
    inner join metrics.task_means as own on scores.run_id = own.run_id and scores.task = own.task
),

difficulties as (
    select
        benchmark,
        pool,
        task,
        item_id,
        count(*) as n_runs,
        macros.unit_sum(score) / count(*) as mean_score,
        case
            when
                min(score) filter (rest is not null) < max(score) filter (rest is not null)
                and max(rest) - min(rest) > 1e-9
                then macros.sample_corr(case when rest is not null then score end, rest)
        end as discrimination,
        list_mode(list(truth order by truth) filter (truth is not null)) as truth
    from responses
    group by all
),

strong_runs as (
    select
        pools.benchmark,
        pools.pool,
        own.run_id,
        own.task,
        tasks.answers_by,
        benchmarks.has_shuffled_options
    from metrics.task_means as own
    inner join derived.answer_pools as pools on own.run_id = pools.run_id
    inner join derived.run_tasks as tasks on own.run_id = tasks.run_id and own.task = tasks.task
    inner join definitions.benchmarks on pools.benchmark = benchmarks.benchmark
    where not pools.is_human
    qualify own.accuracy > median(own.accuracy) over (partition by pools.benchmark, pools.pool, own.task) - 1e-12
),

-- A run with repeats gives its commonest answer. A run has no say if it keeps no answers, or only the letters of
-- shuffled options, or has another truth than most, since it was then asked something else.
strong_answers as (
    select
        strong_runs.benchmark,
        strong_runs.pool,
        votes.task,
        votes.item_id,
        votes.answer_key,
        votes.answer,
        votes.total / votes.n as score
    from derived.votes
    inner join strong_runs on votes.run_id = strong_runs.run_id and votes.task = strong_runs.task
    inner join difficulties
        on
            strong_runs.pool = difficulties.pool
            and votes.task = difficulties.task
            and votes.item_id = difficulties.item_id
    where
        case
            when strong_runs.has_shuffled_options then strong_runs.answers_by = 'label'
            else
                strong_runs.answers_by is not null
                and coalesce(macros.answer_key(votes.truth) = macros.answer_key(difficulties.truth), true)
        end
    qualify row_number() over (
        partition by votes.run_id, votes.task, votes.item_id order by votes.is_commonest desc, votes.answer asc
    ) = 1
),

top_answers as (
    select
        benchmark,
        pool,
        task,
        item_id,
        min(answer) as top_answer,
        (sum(count(*)) over item)::bigint as n_strong_runs,
        count(answer) / sum(count(*)) over item as top_share,
        macros.unit_sum(score) / count(*) < 0.5 as is_scored_wrong
    from strong_answers
    group by benchmark, pool, task, item_id, answer_key
    window item as (partition by benchmark, pool, task, item_id)
    qualify row_number() over (item order by count(answer) desc, min(answer) asc) = 1
)

select
    difficulties.benchmark,
    difficulties.pool,
    items.item,
    difficulties.task,
    difficulties.n_runs,
    difficulties.mean_score,
    difficulties.discrimination,
    difficulties.truth,
    tops.top_answer,
    nullif(tops.top_share, 0) as top_share,
    coalesce(tops.n_strong_runs >= 4 and tops.top_share >= 0.8 and tops.is_scored_wrong, false) as is_suspect,
    coalesce(tops.n_strong_runs, 0) as n_strong_runs
from difficulties
left join top_answers as tops using (pool, task, item_id)
inner join raw.items using (item_id)
order by difficulties.benchmark asc, pool asc, is_suspect desc, tops.top_share desc nulls last, items.item asc, task asc
