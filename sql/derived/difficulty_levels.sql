-- One row per scene and difficulty factor, with the factor's value there.
select
    item_id,
    unnest(['total_blocks', 'num_hidden_blocks', 'num_layers', 'num_columns', 'fill_ratio']) as factor,
    unnest([total_blocks, num_hidden_blocks, num_layers, num_columns, fill_ratio]) as level
from derived.scenes
