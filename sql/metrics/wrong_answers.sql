-- How often a multiple-choice run picked each kind of distractor. One row per run, task and label.
-- `n_total` counts the task's non-blank labels, `correct` included.
with picks as (
    select
        responses.run_id,
        responses.task,
        responses.label,
        runs.chance,
        count(*) as n_picked
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    where runs.benchmark = 'spatial_iq' and runs.modality = 'mcq' and responses.label is not null
    group by all
)

select
    *,
    sum(n_picked) over (partition by run_id, task)::bigint as n_total,
    regexp_replace(label, '_fallback_unique_[0-9]+', '') as base_label
from picks
qualify lower(label) != 'correct'
