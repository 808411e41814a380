-- A view that names no structure counts as a cluster of its own, so the intervals may be too narrow.
-- A warning for any such scene.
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
