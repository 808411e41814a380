-- The attributes of the current runs' items. `value` is NULL where runs differ, as they do on a latency.
-- key: item_id, attribute
with descriptions as (
    select distinct
        run_items.item_id,
        run_items.attributes
    from raw.run_items
    semi join derived.representative_runs on run_items.run_id = representative_runs.run_id
),

entries as (
    select
        item_id,
        unnest(map_entries(from_json(attributes, '"map(varchar, varchar)"'))) as entry
    from descriptions
),

statements as (
    select
        item_id,
        entries.entry.key as attribute,
        -- One blank cell is enough for pandas to write a column's 4 as 4.0.
        regexp_replace(entries.entry.value, '^(-?[0-9]+)[.]0$', '\1') as value,
        false as is_computed
    from entries
    where attribute != 'cluster'
    union all
    select
        *,
        true as is_computed
    from derived.computed_attributes
    where value is not null
)

select
    items.benchmark,
    statements.item_id,
    statements.attribute,
    coalesce(
        min(statements.value) filter (statements.is_computed),
        case when min(statements.value) = max(statements.value) then min(statements.value) end
    ) as value
from statements
inner join derived.items on statements.item_id = items.item_id
group by all
