-- The runs whose answers can be set side by side: those of one modality, number of choices and set of items.
-- key: run_id
select
    runs.run_id,
    runs.benchmark,
    runs.role = 'human' as is_human,
    array_to_string(
        list_concat(
            [runs.modality || coalesce(runs.n_choices::varchar, '')],
            list_filter(sets.tags, lambda tag: tag not in ('', runs.modality))
        ),
        ':'
    ) as pool
from core.runs
inner join derived.item_sets as sets on runs.run_id = sets.run_id
