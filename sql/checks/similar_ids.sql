-- Some ids of items or clusters differ from others only in letter case, and so count as different ones.
-- A warning for each run that has such an id in a spelling that is not the commonest.
-- gravity: 2
-- effect: One item counts as two, and makes the runs look partial. Or one cluster does, and narrows the intervals.
-- remedy: Spell each id in one way, and load the files again.
-- key: run_id
with ids as (
    select
        benchmark,
        item_id,
        unnest(['item', 'cluster']) as kind,
        unnest([item, cluster]) as name
    from raw.items
),

names as (
    select * from ids
    window alike as (partition by benchmark, kind, lower(name))
    qualify min(name) over alike != max(name) over alike
),

spellings as (
    select
        names.benchmark,
        names.kind,
        names.name,
        list(distinct run_items.run_id) as run_ids
    from names
    inner join raw.run_items on names.item_id = run_items.item_id
    semi join core.runs on run_items.run_id = runs.run_id
    group by names.benchmark, names.kind, names.name
    qualify 2 * count(*) <= sum(count(*)) over (partition by names.benchmark, names.kind, lower(names.name))
)

select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its ids, such as "{}"', count(distinct name), min(name)) as detail
from (
    select
        name,
        unnest(run_ids) as run_id
    from spellings
) as uses
group by run_id
