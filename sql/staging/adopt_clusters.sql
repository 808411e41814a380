-- Give each item of a $benchmark the cluster that its runs store at the JSON pointer $attribute.
-- Current tables agree on it. Harnesses need not, since a limited run may show no clusters, so the largest run decides.
-- An item that only past revisions have takes it from the latest of those.
update raw.items set cluster = stated.cluster
from (
    select
        run_items.item_id,
        arg_max(
            nfc_normalize(run_items.attributes ->> $attribute), (runs.is_current::integer * runs.n_items, runs.run_id)
        ) as cluster
    from raw.run_items
    inner join raw.runs on run_items.run_id = runs.run_id
    where runs.benchmark = $benchmark
    group by run_items.item_id
) as stated
where items.item_id = stated.item_id and items.cluster != stated.cluster
