-- How often a text run gives its total as the answer to another task, on the scenes where the truths differ.
-- key: run_id, task
-- stored: per run
with answers as not materialized (
    select
        responses.run_id,
        responses.item_id,
        responses.task,
        try_cast(responses.prediction as double) as said,
        try_cast(responses.truth as double) as truth
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    where
        responses.run_id in $runs
        and runs.benchmark = 'spatial_iq'
        and runs.modality = 'text'
        and responses.prediction is not null
)

select
    other.run_id,
    other.task,
    count(*) as n,
    count(*) filter (other.said = total.said) as n_repeated
from answers as other
inner join answers as total on other.run_id = total.run_id and other.item_id = total.item_id
where total.task = 'main' and other.task != 'main' and coalesce(other.truth != total.truth, true)
group by all
