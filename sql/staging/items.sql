-- A batch of new rows for `raw.items`. Each of the $parts has columns as texts, with tabs between the cells.
with cells as (
    select
        parts.part.benchmark,
        unnest(string_split(parts.part.item_ids, e'\t')) as item_id,
        unnest(string_split(parts.part.items, e'\t')) as item,
        unnest(string_split(parts.part.clusters, e'\t')) as cluster
    from unnest($parts) as parts (part)
)

select
    item_id::integer as item_id,
    benchmark,
    macros.unescaped(item) as item,
    macros.unescaped(cluster) as cluster
from cells
