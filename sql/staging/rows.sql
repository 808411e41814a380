-- The rows that a reader wrote to $path, the longest being $longest bytes.
select *
from read_json(
    $path,
    format = 'newline_delimited',
    hive_partitioning = false,
    maximum_object_size = $longest,
    columns = {
        'line': 'integer',
        'item': 'varchar',
        'cluster': 'varchar',
        'task': 'varchar',
        'score': 'double',
        'prediction': 'varchar',
        'truth': 'varchar',
        'label': 'varchar',
        'reply': 'varchar',
        'attributes': 'map(varchar, varchar)'
    }
)
