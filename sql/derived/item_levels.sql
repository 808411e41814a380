-- The level of each item on each attribute: its bin if the attribute has bins, and otherwise its value.
-- A value outside every bin has a NULL level. `position` orders bins and numbers.
-- key: item_id, factor
with numbered as (
    select
        *,
        macros.as_number(value) as number,
        (benchmark, attribute) in (select (bins.benchmark, bins.factor) from definitions.bins) as is_binned
    from derived.item_attributes
    where value is not null
)

select
    numbered.benchmark,
    numbered.item_id,
    numbered.attribute as factor,
    numbered.value,
    numbered.number,
    case when numbered.is_binned then bins.bin else numbered.value end as level,
    case when numbered.is_binned then bins.position else numbered.number end as position
from numbered
left join definitions.bins
    on
        numbered.benchmark = bins.benchmark
        and numbered.attribute = bins.factor
        and numbered.number > coalesce(bins.above, '-inf'::double)
        and numbered.number <= coalesce(bins.up_to, 'inf'::double)
