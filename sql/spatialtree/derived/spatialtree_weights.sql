-- One row per weight set and leaf, with the weights on the way down to it. A leaf's `task` is its tag in the files.
-- key: weight_set, task
with links as (
    select
        task as parent,
        position,
        unnest(map_keys(weights)) as child,
        unnest(map_values(weights)) as weight
    from definitions.tasks
    where benchmark = 'spatialtree'
)

select
    case when levels.parent = 'overall' then 'scorer' else 'published' end as weight_set,
    leaves.position,
    split_part(abilities.child, '/', 1) as level,
    levels.weight as level_weight,
    split_part(abilities.child, '/', 2) as ability,
    abilities.weight as ability_weight,
    tasks.name as leaf,
    tasks.task,
    leaves.weight as leaf_weight
from links as levels
inner join links as abilities on levels.child = abilities.parent
inner join links as leaves on abilities.child = leaves.parent
inner join definitions.tasks on leaves.child = tasks.task and tasks.benchmark = 'spatialtree'
