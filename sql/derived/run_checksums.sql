-- Checksums of what a run says about the data set: its items with their attributes and tasks, and its truths.
-- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
-- key: run_id
-- stored: per run
with checksums as (
    select
        run_id,
        hash(hash(item_id, attributes)) as items_checksum,
        0 as truths_checksum
    from raw.run_items
    union all
    select
        run_id,
        hash(hash(item_id, task)) as items_checksum,
        hash(hash(item_id, task, truth)) as truths_checksum
    from raw.responses
)

select
    run_id,
    sum(items_checksum) as items_checksum,
    sum(truths_checksum) as truths_checksum
from checksums
where run_id in (select runs.run_id from core.runs)
group by run_id
