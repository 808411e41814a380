-- A batch of rows for `raw.run_items`. Each of the $parts has columns as texts, with tabs between the cells.
with staged as (
    select
        parts.part.run_id,
        unnest(string_split(parts.part.item_ids, e'\t'))::integer as item_id,
        unnest(string_split(parts.part.lines, e'\t'))::integer as line,
        unnest(string_split(parts.part.attributes, e'\t')) as attributes
    from unnest($parts) as parts (part)
),

-- Maps are slow to make, and few differ.
maps as (
    select
        attributes,
        from_json(attributes, '"map(varchar, varchar)"') as decoded
    from staged
    group by attributes
)

select
    staged.run_id,
    staged.item_id,
    staged.line,
    maps.decoded
from staged
inner join maps on staged.attributes = maps.attributes
order by staged.run_id, staged.line, staged.item_id
