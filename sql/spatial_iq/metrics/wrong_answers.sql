-- How often a multiple-choice run picked each kind of distractor. One row per run, task and label.
-- `n_total` counts the task's non-blank labels, `correct` included.
-- key: run_id, task, label
-- stored: per run
with picks as (
    select
        answers.run_id,
        answers.task,
        answers.label,
        runs.chance,
        sum(answers.n)::bigint as n_picked
    from derived.answers
    inner join core.runs on answers.run_id = runs.run_id
    where runs.benchmark = 'spatial_iq' and runs.modality = 'mcq' and answers.label is not null
    group by all
)

select
    *,
    sum(n_picked) over (partition by run_id, task)::bigint as n_total,
    regexp_replace(label, '_fallback_unique_[0-9]+', '') as base_label
from picks
qualify lower(label) != 'correct'
