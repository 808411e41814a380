-- A batch of rows for `raw.run_items`. $path is tab-separated, in lines of up to $longest bytes.
with staged as (
    select *
    from read_csv(
        $path,
        columns = { 'run_id': 'integer', 'item_id': 'integer', 'line': 'integer', 'attributes': 'varchar' },
        delim = '\t', new_line = '\n', quote = '', escape = '', max_line_size = $longest,
        header = false, auto_detect = false, hive_partitioning = false
    )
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
