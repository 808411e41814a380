-- The bins of an attribute. A bin holds the values in (above, up_to], and a NULL bound leaves that side open.
-- key: benchmark, factor, bin
-- stored: whole
with bins as (
    select
        benchmark,
        entry ->> 'factor' as factor,
        unnest(from_json(entry -> 'bins', '["json"]')) as bounds,
        generate_subscripts(from_json(entry -> 'bins', '["json"]'), 1) as position
    from macros.definition_entries('bins')
)

select
    benchmark,
    factor,
    bounds ->> 'name' as bin,
    position,
    (bounds ->> 'above')::double as above,
    (bounds ->> 'up_to')::double as up_to
from bins
