-- One row per scene and difficulty factor. A scene outside every bin of a factor has no row for it.
-- key: item_id, factor
-- stored: whole
select
    item_id,
    factor,
    level as bin,
    position::integer as position
from derived.item_levels
where
    benchmark = 'spatial_iq'
    and factor in ('total_blocks', 'num_hidden_blocks', 'num_layers', 'num_columns', 'fill_ratio')
    and level is not null
