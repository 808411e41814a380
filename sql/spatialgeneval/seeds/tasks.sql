-- SpatialGenEval's ten dimensions, the paper's four groups of them, and the scorer's two.
select
    'spatialgeneval' as benchmark,
    row_number() over (order by place) as position,
    task,
    upper(task[1]) || task[2:] as name,
    place <= 11 as is_drawn
from unnest([
    'overall', 'object', 'attribute', 'position', 'orientation', 'layout', 'comparison', 'proximity', 'occlusion',
    'motion', 'causal', 'foundation', 'perception', 'reasoning', 'interaction', 'basic', 'spatial'
]) with ordinality as tasks (task, place)
