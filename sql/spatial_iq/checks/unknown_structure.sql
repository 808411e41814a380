-- A view that names no structure counts as a cluster of its own.
-- A warning for any such scene.
-- gravity: 4
-- effect: The accuracy stands, but its interval may be too narrow.
-- remedy: Write each view as the data set's path to its scene.
-- key: run_id
select
    outcomes.run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its views cannot be parsed, such as "{}"', count(*), min(scenes.item)) as detail
from derived.outcomes
inner join derived.scenes on outcomes.item_id = scenes.item_id
where scenes.structure = scenes.item
group by outcomes.run_id
