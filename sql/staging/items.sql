-- A batch of new rows for `raw.items`. $path is tab-separated, in lines of up to $longest bytes.
select
    item_id,
    benchmark,
    coalesce(macros.unescaped(item), '') as item,
    coalesce(macros.unescaped(cluster), '') as cluster
from read_csv(
    $path,
    columns = {
        'item_id': 'integer',
        'benchmark': 'varchar',
        'item': 'varchar',
        'cluster': 'varchar'
    },
    delim = '\t', new_line = '\n', quote = '', escape = '', max_line_size = $longest,
    header = false, auto_detect = false, hive_partitioning = false
)
