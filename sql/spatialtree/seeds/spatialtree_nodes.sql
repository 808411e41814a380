-- One row per weight set, node of the tree and leaf under it, with the leaf's weight in that node.
-- `score_name` is the node's `task` in `analysis.accuracy`. Only the total and the levels depend on the weight set.
with suffixed as (
    select
        *,
        case when weight_set = 'scorer' then '' else '_' || weight_set end as suffix
    from seeds.spatialtree_weights
)

select
    weight_set,
    unnest(['total', 'level', 'ability', 'leaf']) as kind,
    unnest(['Overall', level, level || '/' || ability, level || '/' || ability || '/' || leaf]) as node,
    unnest(['Overall', level, ability, leaf]) as name,
    unnest(['overall' || suffix, level || suffix, level || '/' || ability, task]) as score_name,
    unnest([0, 100 + level[2]::integer, 200 + position, 300 + position]) as position,
    task,
    unnest([level_weight * ability_weight * leaf_weight, ability_weight * leaf_weight, leaf_weight, 1]) as weight
from suffixed
