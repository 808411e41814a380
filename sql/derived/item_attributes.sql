-- The attributes of the current runs' items. `value` is NULL where runs differ, as they do on a latency, and for an
-- attribute that the reader saw differ between one item's rows. Letter case makes no difference.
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
        entries.item_id,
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
),

varying as (
    select distinct
        runs.benchmark,
        unnest(json_keys(run_files.options, '$.scan.disagreements')) as attribute
    from raw.run_files
    inner join core.runs on run_files.run_id = runs.run_id
),

agreed as (
    select
        items.benchmark,
        statements.item_id,
        statements.attribute,
        coalesce(
            min(statements.value) filter (statements.is_computed),
            case
                when count(varying.attribute) = 0 and min(lower(statements.value)) = max(lower(statements.value))
                    then max(statements.value)
            end
        ) as value
    from statements
    inner join derived.items on statements.item_id = items.item_id
    left join varying on items.benchmark = varying.benchmark and statements.attribute = varying.attribute
    group by all
)

select * replace (max(value) over (partition by benchmark, attribute, lower(value)) as value)
from agreed
