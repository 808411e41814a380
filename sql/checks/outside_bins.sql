-- Scenes outside every bin of a difficulty factor are left out of that factor's tables and figures.
-- A warning for any such scene.
with outside as (
    select
        levels.item_id,
        levels.factor
    from derived.difficulty_levels as levels
    anti join derived.scene_bins as bins on levels.item_id = bins.item_id and levels.factor = bins.factor
    where levels.level is not null
)

select
    outcomes.run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} is outside every bin in {:,} of its scenes', outside.factor, count(*)) as detail
from derived.outcomes
inner join outside on outcomes.item_id = outside.item_id
group by outcomes.run_id, outside.factor
