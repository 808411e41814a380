-- One row per item that a current run has. Items of one cluster are not independent.
-- key: benchmark, item
select
    items.benchmark,
    items.item,
    items.cluster
from raw.items
where items.item_id in (
    select run_items.item_id
    from raw.run_items
    inner join core.runs on run_items.run_id = runs.run_id
)
