-- The first item of each current run of a $benchmark that has no cluster, or another one than a second run gives it.
-- A table's clusters are among its items' attributes, at the JSON pointer $attribute. Harness runs are not judged.
-- key: run_id
with stated as (
    select
        run_items.run_id,
        run_items.item_id,
        run_items.line,
        nfc_normalize(run_items.attributes ->> $attribute) as cluster
    from raw.run_items
    inner join raw.runs on run_items.run_id = runs.run_id
    anti join raw.evaluations on runs.run_id = evaluations.run_id
    where runs.is_current and runs.benchmark = $benchmark
),

sides as (
    select
        item_id,
        cluster,
        min(run_id) as run_id
    from stated
    group by all
)

select
    stated.run_id,
    stated.line,
    items.item,
    stated.cluster,
    other.run_id as other_run_id,
    other.cluster as other_cluster
from stated
inner join raw.items on stated.item_id = items.item_id
left join sides as other on stated.item_id = other.item_id and stated.cluster != other.cluster
where stated.cluster is null or other.run_id is not null
qualify row_number() over (partition by stated.run_id order by stated.line, items.item, other.run_id) = 1
order by stated.run_id
