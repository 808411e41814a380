-- One row per item and attribute, such as its difficulty. An attribute on which the runs differ is left out.
-- key: benchmark, item, attribute
select
    items.benchmark,
    items.item,
    attributes.attribute,
    attributes.value
from derived.item_attributes as attributes
inner join raw.items on attributes.item_id = items.item_id
where attributes.value is not null
