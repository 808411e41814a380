-- How often a text run gives its total as the answer to another task, on the scenes where the truths differ.
-- stored: per run
select
    other.run_id,
    other.task,
    count(*) as n,
    count(*) filter (try_cast(other.prediction as double) = try_cast(total.prediction as double)) as n_repeated
from raw.responses as other
inner join raw.responses as total on other.run_id = total.run_id and other.item_id = total.item_id
inner join core.runs on other.run_id = runs.run_id
where
    runs.benchmark = 'spatial_iq'
    and runs.modality = 'text'
    and total.task = 'main'
    and other.task != 'main'
    and total.prediction is not null
    and other.prediction is not null
    and coalesce(try_cast(other.truth as double) != try_cast(total.truth as double), true)
group by all
