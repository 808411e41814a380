-- One row per scene and difficulty factor. A scene outside every bin of a factor has no row for it.
-- stored: whole
with levels as (
    select
        item_id,
        unnest(['total_blocks', 'num_hidden_blocks', 'num_layers', 'num_columns', 'fill_ratio']) as factor,
        unnest([total_blocks, num_hidden_blocks, num_layers, num_columns, fill_ratio]) as level
    from derived.scenes
)

select
    levels.item_id,
    levels.factor,
    bins.bin,
    bins.position
from levels
inner join seeds.bins on levels.factor = bins.factor and levels.level > bins.above and levels.level <= bins.up_to
union all
select
    levels.item_id,
    levels.factor,
    levels.level::integer::varchar as bin,
    levels.level::integer as position
from levels
anti join seeds.bins on levels.factor = bins.factor
where levels.level is not null
