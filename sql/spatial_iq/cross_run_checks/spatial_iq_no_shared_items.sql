-- A note on each $incoming run that shares no scene with any other, of which there is at least one.
-- key: run_id
with representative_runs as (
    select * from derived.representative_runs
    where benchmark = 'spatial_iq'
),

shared as (
    select run_items.item_id
    from raw.run_items
    inner join representative_runs on run_items.run_id = representative_runs.run_id
    group by run_items.item_id
    having count(*) > 1
),

sharing as (
    select distinct run_items.run_id
    from raw.run_items
    inner join representative_runs on run_items.run_id = representative_runs.run_id
    semi join shared on run_items.item_id = shared.item_id
)

select
    run_id,
    'it shares no scene with any other run; check that its views are spelled like theirs' as note
from representative_runs as own
anti join sharing using (run_id)
where list_contains($incoming, run_id) and n_alike = 1 and (select count(*) from representative_runs) > 1
