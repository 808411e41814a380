-- A batch of rows for `raw.run_items`. Each of the $parts has columns as texts, with tabs between the cells.
select
    parts.part.run_id,
    unnest(string_split(parts.part.item_ids, e'\t'))::integer as item_id,
    unnest(string_split(parts.part.lines, e'\t'))::integer as line,
    unnest(string_split(parts.part.attributes, e'\t')) as attributes
from unnest($parts) as parts (part)
