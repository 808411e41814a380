-- SpatialTree's total, levels and abilities.
select distinct
    'spatialtree' as benchmark,
    score_name as composite,
    task,
    weight
from seeds.spatialtree_nodes
where kind != 'leaf'
