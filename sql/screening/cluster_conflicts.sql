-- Incoming runs that put an item in another cluster than a current run does: each one's first case.
-- Only users' own tables state clusters. Every other reader works them out from the item.
with stated as (
    select
        run_items.run_id,
        run_items.item_id,
        run_items.line,
        run_items.attributes ->> 'cluster' as cluster,
        runs.model,
        runs.modality
    from raw.run_items
    inner join core.runs on run_items.run_id = runs.run_id
    where run_items.run_id in (
        select files.run_id from raw.run_files as files
        where files.reader = 'long_table'
    )
)

select
    own.run_id,
    own.line,
    'cluster' as name,
    own.cluster as stated,
    rival.cluster as other_stated,
    rival.model as other_model,
    rival.modality as other_modality,
    run_files.path as other_path
from stated as own
inner join stated as rival on own.item_id = rival.item_id and own.cluster != rival.cluster
inner join raw.run_files on rival.run_id = run_files.run_id
where list_contains($incoming, own.run_id)
qualify row_number() over (partition by own.run_id order by own.line, rival.run_id) = 1
