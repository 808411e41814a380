-- Which of $runs hold the same rows. Those that do have one `content`, and make each other's coverage no lower.
-- key: run_id
select
    run_id,
    dense_rank() over (order by item_sets.item_set, run_checksums.items_checksum) as content
from derived.run_checksums
inner join derived.item_sets using (run_id)
where run_id in $runs
