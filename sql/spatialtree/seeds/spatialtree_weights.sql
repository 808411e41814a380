-- One row per weight set and leaf. A leaf's `task` is its tag in the files: its name without spaces.
with leaves as (
    select
        position,
        level,
        ability,
        scorer,
        published,
        unnest(leaves) as leaf,
        unnest(leaf_weights)::double as leaf_weight
    from seeds.spatialtree_abilities
)

select
    unnest(['scorer', 'published']) as weight_set,
    position,
    level,
    0.25::double as level_weight,
    ability,
    unnest([scorer, published])::double as ability_weight,
    leaf,
    replace(leaf, ' ', '') as task,
    leaf_weight
from leaves
