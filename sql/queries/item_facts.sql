-- The attributes of some of $benchmark's items, by their ids in $items.
-- key: item, attribute
select
    item,
    attribute,
    value
from core.item_attributes
where benchmark = $benchmark and item in $items
order by item, attribute
