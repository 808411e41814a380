-- One row per scene and difficulty factor. A scene outside every bin of a factor has no row for it.
-- stored: whole
select
    levels.item_id,
    levels.factor,
    bins.bin,
    bins.position
from derived.difficulty_levels as levels
inner join seeds.bins on levels.factor = bins.factor and levels.level > bins.above and levels.level <= bins.up_to
union all
select
    levels.item_id,
    levels.factor,
    levels.level::integer::varchar as bin,
    levels.level::integer as position
from derived.difficulty_levels as levels
anti join seeds.bins on levels.factor = bins.factor
where levels.level is not null
