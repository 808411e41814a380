-- One row per current run, item, task and repeat. A response without repeats has one row, whose `repeat` is 1.
-- key: run_id, item, task, repeat
with samples as (
    select * exclude (is_first) from raw.samples
    union all by name
    select
        * exclude (n_repeats, n_scored_repeats, first_score),
        1 as repeat
    from raw.responses
    where n_repeats is null
)

select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    items.item,
    samples.task,
    samples.repeat,
    samples.score,
    samples.prediction,
    samples.truth,
    samples.label,
    samples.reply,
    items.cluster
from samples
inner join raw.runs on samples.run_id = runs.run_id
inner join raw.items on samples.item_id = items.item_id
where runs.is_current
