-- How many items each task has among the current runs, scored or not.
-- stored: whole
with asked as (
    select distinct
        item_id,
        task
    from raw.responses
    where run_id in (select runs.run_id from core.runs)
)

select
    items.benchmark,
    asked.task,
    count(*) as n_items
from asked
inner join derived.items on asked.item_id = items.item_id
group by all
