-- The run's condition says how it was trained, but a run to set it against is missing, or could be any of several.
-- A note for a base model, and for each ability that no one run was trained on alone.
-- gravity: 4
-- effect: The run has no rows in spatialtree.synergy, and without a base none in spatialtree.transfer.
-- remedy: Load the missing run, or correct `base` or `trained_on` in runs.toml.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'note' as severity,
    case
        when base is null then 'it names no base model'
        else format('its base "{}" is not the model of exactly one other run', base)
    end as detail
from derived.spatialtree_training
where base_run_id is null
union all
select
    run_id,
    null::varchar as task,
    'note' as severity,
    'no one run of its base and seed was trained only on ' || string_agg(ability, ', or only on ' order by ability)
        as detail
from derived.spatialtree_parts
where alone_run_id is null
group by run_id
