-- SpatialTree's nodes, from the total down.
select
    'spatialtree' as benchmark,
    row_number() over (order by min(position), score_name) as position,
    score_name as task,
    case when kind = 'ability' then replace(node, '/', ' ') else name end
    || case when score_name like '%published' then ', published weights' else '' end as name,
    kind = 'ability' or score_name = 'overall' as is_drawn
from seeds.spatialtree_nodes
group by score_name, kind, node, name
