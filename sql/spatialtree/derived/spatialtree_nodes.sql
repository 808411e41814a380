-- One row per weight set and node of the tree. Only the total and the levels depend on the weight set.
-- `score_id` is the node's `task` in `analysis.accuracy`.
-- key: weight_set, node
with suffixed as (
    select
        *,
        case when weight_set = 'scorer' then '' else '_' || weight_set end as suffix
    from derived.spatialtree_weights
)

select distinct
    weight_set,
    unnest(['total', 'level', 'ability', 'leaf']) as kind,
    unnest(['Overall', level, level || '/' || ability, level || '/' || ability || '/' || leaf]) as node,
    unnest(['overall' || suffix, level || suffix, level || '/' || ability, task]) as score_id,
    unnest([0, 100 + level[2]::integer, 200 + position, 300 + position]) as position
from suffixed
