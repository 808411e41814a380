-- MindCube's settings. Its scorer leaves translation out of the overall score.
select
    'mindcube' as benchmark,
    *
from (
    values
    (1, 'overall', 'Overall', true, true),
    (2, 'rotation', 'Rotation', true, true),
    (3, 'among', 'Among', true, true),
    (4, 'around', 'Around', true, true),
    (5, 'translation', 'Translation', false, false),
    (6, 'other', 'Other', false, true)
) as tasks (position, task, name, is_drawn, is_counted)
