-- A batch of rows for `raw.responses`. $path is tab-separated, in lines of up to $longest bytes.
select
    run_id,
    item_id,
    coalesce(macros.unescaped(task), '') as task,
    score,
    macros.unescaped(prediction) as prediction,
    macros.unescaped(truth) as truth,
    macros.unescaped(label) as label,
    macros.unescaped(reply) as reply
from read_csv(
    $path,
    columns = {
        'run_id': 'integer',
        'item_id': 'integer',
        'task': 'varchar',
        'score': 'double',
        'prediction': 'varchar',
        'truth': 'varchar',
        'label': 'varchar',
        'reply': 'varchar'
    },
    delim = '\t', new_line = '\n', quote = '', escape = '', max_line_size = $longest,
    header = false, auto_detect = false, hive_partitioning = false
)
