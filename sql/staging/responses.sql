-- A batch of rows for `raw.responses`. Each of the $parts has columns as texts, with tabs between the cells.
with cells as (
    select
        parts.part.run_id,
        unnest(string_split(parts.part.item_ids, e'\t')) as item_id,
        unnest(string_split(parts.part.tasks, e'\t')) as task,
        unnest(string_split(parts.part.scores, e'\t')) as score,
        unnest(string_split(parts.part.predictions, e'\t')) as prediction,
        unnest(string_split(parts.part.truths, e'\t')) as truth,
        unnest(string_split(parts.part.labels, e'\t')) as label,
        unnest(string_split(parts.part.replies, e'\t')) as reply
    from unnest($parts) as parts (part)
)

select
    run_id,
    item_id::integer as item_id,
    macros.unescaped(task) as task,
    nullif(score, '')::double as score,
    macros.unescaped(nullif(prediction, '')) as prediction,
    macros.unescaped(nullif(truth, '')) as truth,
    macros.unescaped(nullif(label, '')) as label,
    macros.unescaped(nullif(reply, '')) as reply
from cells
