-- The attributes of $benchmark's items. `n_disputed` counts the items on which its runs give different values.
-- key: attribute
select
    attribute,
    count(value) as n_items,
    count(*) - count(value) as n_disputed
from derived.item_attributes
where benchmark = $benchmark
group by attribute
order by attribute
