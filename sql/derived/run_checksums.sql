-- Checksums of what a run says about the data set: its items with their attributes and tasks, and its truths.
-- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
-- stored: per run
with checksums as (
    select
        run_id,
        hash(hash(item_id, attributes)) as of_items,
        0 as of_truths
    from raw.run_items
    union all
    select
        run_id,
        hash(hash(item_id, task)) as of_items,
        hash(hash(item_id, task, truth)) as of_truths
    from raw.responses
)

select
    run_id,
    sum(of_items) as of_items,
    sum(of_truths) as of_truths
from checksums
where run_id in (select runs.run_id from core.runs)
group by run_id
