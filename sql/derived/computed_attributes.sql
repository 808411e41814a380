-- Attributes that no file states. A benchmark's folder adds rows with a file of this name.
-- key: item_id, attribute
select
    null::integer as item_id,
    null::varchar as attribute,
    null::varchar as value
where false
