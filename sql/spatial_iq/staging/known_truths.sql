-- What the current runs say of the scenes in $items, for scoring replies that come without their truth.
-- Only a multiple-choice answer tells anything, which is the kind of option that its letter stands for.
-- key: item, modality, task, truth, answer, label, attributes
select distinct
    items.item,
    runs.modality,
    responses.task,
    coalesce(responses.truth, '') as truth,
    coalesce(case when runs.modality = 'mcq' and responses.truth is not null then responses.prediction end, '')
        as answer,
    coalesce(case when answer != '' then responses.label end, '') as label,
    run_items.attributes::varchar as attributes
from raw.responses
inner join raw.runs on responses.run_id = runs.run_id
inner join raw.items on responses.item_id = items.item_id
inner join raw.run_items on responses.run_id = run_items.run_id and responses.item_id = run_items.item_id
where runs.is_current and runs.benchmark = 'spatial_iq' and items.item in (select unnest($items))
