-- The run's maps were read by an earlier version, which differed from the official scorer on odd maps.
-- A note for any such run that draws maps.
-- gravity: 4
-- effect: Its official_ columns and its coverage are empty, and a few maps may count as valid or invalid wrongly.
-- remedy: Load its file again.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'note' as severity,
    format('its {:,} maps have no official scores yet', count(*)) as detail
from mindcube.maps
where is_parsable and official_is_isomorphic is null
group by run_id
