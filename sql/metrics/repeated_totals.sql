-- How often a text run gives its total as the answer to another task, on the scenes where the truths differ.
-- stored: per run
select
    other.run_id,
    other.task,
    count(*) as n,
    count(*) filter (other.prediction = total.prediction) as n_repeated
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
    and coalesce(other.truth != total.truth, true)
group by all
