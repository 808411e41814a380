-- The ways to split the scenes: a row per scene and factor. A difficulty factor's own name means its bins,
-- and `scenes.` before any column means its exact values.
with as_text as (
    select columns(*)::varchar from core.scenes
),

numbered as (
    select
        scenes.item_id,
        as_text.* exclude (item)
    from derived.scenes
    inner join as_text on scenes.item = as_text.item
),

exact_values as (
    unpivot numbered on columns(* exclude (item_id)) into name factor value level
)

select
    item_id,
    factor,
    bin as level,
    position::double as position
from derived.scene_bins
union all
select
    item_id,
    'scenes.' || factor as factor,
    case when factor in ('fill_ratio', 'offset', 'fov') then format('{:g}', level::double) else level end as level,
    try_cast(exact_values.level as double) as position
from exact_values
