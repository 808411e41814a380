-- Each response that counts, with its run's pool and its commonest answer.
-- `answers_by` is NULL unless its answers can be set beside other runs', which the letters of shuffled options cannot.
-- key: run_id, item_id, task
select
    pools.*,
    scores.task,
    scores.item_id,
    scores.score,
    scores.truth,
    repeats.answer,
    repeats.answer_score,
    benchmarks.has_shuffled_options,
    case when tasks.answers_by = 'label' or not benchmarks.has_shuffled_options then tasks.answers_by end as answers_by
from derived.scores
inner join derived.item_repeats as repeats
    on scores.run_id = repeats.run_id and scores.item_id = repeats.item_id and scores.task = repeats.task
inner join derived.answer_pools as pools on scores.run_id = pools.run_id
inner join derived.run_tasks as tasks on scores.run_id = tasks.run_id and scores.task = tasks.task
inner join definitions.benchmarks on pools.benchmark = benchmarks.benchmark
