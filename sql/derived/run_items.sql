-- One row per current run and item: its line in the file, and the row's other cells by column name.
-- key: run_id, item
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    items.item,
    run_items.line,
    from_json(run_items.attributes, '"map(varchar, varchar)"') as attributes
from raw.run_items
inner join core.runs on run_items.run_id = runs.run_id
inner join raw.items on run_items.item_id = items.item_id
