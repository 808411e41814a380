-- Each task of each run, with its kind of answer and its chance. `n` counts the responses that count.
-- A run's own number of choices decides chance first, then the task's definition, and then the benchmark's.
-- The options that a harness lists for each item count as the run's own. A mean of binary repeats counts as binary.
-- `answers_by` names the column that tells its answers apart, if it has one. A label says which option was picked.
-- key: run_id, task
-- stored: per run
with counts as (
    select
        run_id,
        task,
        coalesce(sum(n) filter (is_counted and is_first), 0)::bigint as n,
        coalesce(bool_and(score in (0, 1)), true) as is_binary
    from derived.all_answers
    group by all
),

answers as (
    select
        run_id,
        task,
        n_repeats,
        n_scored_repeats,
        prediction,
        label
    from raw.responses
    where run_id in $runs
    union all by name
    select
        run_id,
        task,
        prediction,
        label
    from raw.samples
    where run_id in $runs
),

kinds as (
    select
        run_id,
        task,
        max(n_repeats) as most_repeats,
        max(n_scored_repeats) as most_scored_repeats,
        count(prediction) > 0 as has_predictions,
        count(label) > 0 as has_labels
    from answers
    group by all
)

select
    counts.*,
    runs.benchmark,
    coalesce(benchmarks.answer_by_modality[runs.modality], tasks.answer) as answer,
    case
        when runs.chance is not null then runs.chance
        when list_contains(evaluations.tasks_with_chance, counts.task) then null
        -- The definition's chance is that of one question, and not of all its rotations together.
        when evaluations.chance_attribute = 'n_outcomes' then null
        when tasks.chance_attribute is null then coalesce(tasks.chance, benchmarks.chance)
    end as chance,
    case
        when runs.chance is not null then null
        when list_contains(evaluations.tasks_with_chance, counts.task) then evaluations.chance_attribute
        when tasks.chance is null then coalesce(tasks.chance_attribute, benchmarks.chance_attribute)
    end as chance_attribute,
    coalesce(case when benchmarks.counts_blank_as_wrong then kinds.most_repeats else kinds.most_scored_repeats end, 1)
        as most_repeats,
    case
        when benchmarks.has_shuffled_options and kinds.has_labels then 'label'
        when kinds.has_predictions then 'prediction'
        when kinds.has_labels and runs.n_choices is not null then 'label'
    end as answers_by
from counts
inner join kinds on counts.run_id = kinds.run_id and counts.task = kinds.task
inner join core.runs on counts.run_id = runs.run_id
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
left join raw.evaluations on counts.run_id = evaluations.run_id
left join definitions.tasks on runs.benchmark = tasks.benchmark and counts.task = tasks.task
