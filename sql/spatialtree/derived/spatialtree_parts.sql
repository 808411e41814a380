-- For a run that was trained on several abilities, the run that was trained on each one alone.
-- That has the same base and seed. Of several checkpoints it is the one at the same step, and otherwise it is NULL.
-- key: run_id, ability
with parts as (
    select
        *,
        unnest(abilities) as ability
    from derived.spatialtree_training
    where len(abilities) > 1 and base_run_id is not null
)

select
    parts.run_id,
    parts.base_run_id,
    parts.ability,
    case
        when count(alone.run_id) = 1 then min(alone.run_id)
        when count(alone.run_id) filter (alone.step = parts.step) = 1
            then min(alone.run_id) filter (alone.step = parts.step)
    end as alone_run_id
from parts
left join derived.spatialtree_training as alone
    on
        parts.base_run_id = alone.base_run_id
        and alone.abilities = [parts.ability]
        and parts.seed is not distinct from alone.seed
group by all
