-- The properties of a scene that make counting harder.
select *
from (
    values
    (1, 'total_blocks', 'Number of objects'),
    (2, 'num_hidden_blocks', 'Number of hidden objects'),
    (3, 'num_layers', 'Number of layers'),
    (4, 'num_columns', 'Number of columns'),
    (5, 'fill_ratio', 'Fill ratio')
) as factors (position, factor, name)
