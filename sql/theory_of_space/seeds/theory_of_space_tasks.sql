-- Theory of Space's task classes. The match to the paper's columns is by name and meaning.
-- The four with no group are left out of the average. Any class that is not listed counts.
select
    position,
    stem || 'EvaluationTask' as task,
    name,
    task_group
from (
    values
    (4, 'Direction', 'direction', 'route'),
    (5, 'Pov', 'persp.take', 'route'),
    (6, 'BackwardPovText', 'perc.dec', 'route'),
    (7, 'Action2View', 'act2view', 'route'),
    (8, 'View2ActionText', 'view2act', 'route'),
    (9, 'AlloMapping', 'alloc.map', 'survey'),
    (10, 'Rot', 'ment.rot', 'survey'),
    (11, 'Location2View', 'loc2view', 'survey'),
    (12, 'View2LocationText', 'view2loc', 'survey'),
    (13, 'RotDual', 'ment.rot, dual', null),
    (14, 'BackwardPovVision', 'perc.dec, vision', null),
    (15, 'View2ActionVision', 'view2act, vision', null),
    (16, 'View2LocationVision', 'view2loc, vision', null)
) as tasks (position, stem, name, task_group)
