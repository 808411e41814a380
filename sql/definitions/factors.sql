-- The attributes by which a benchmark's report splits its scores.
-- key: benchmark, factor
-- stored: whole
select
    benchmark,
    entry ->> 'factor' as factor,
    position,
    entry ->> 'name' as name
from macros.definition_entries('factors')
