-- Items outlive revisions, so a cluster that the $incoming runs correct is written over the one they came with.
update raw.items set cluster = stated.cluster
from (
    select distinct
        run_items.item_id,
        run_items.attributes ->> 'cluster' as cluster
    from raw.run_items
    inner join raw.run_files on run_items.run_id = run_files.run_id
    where list_contains($incoming, run_files.run_id) and run_files.reader = 'long_table'
) as stated
where items.item_id = stated.item_id and items.cluster != stated.cluster
