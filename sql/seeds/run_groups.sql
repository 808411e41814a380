-- The sets of runs that the paper's tables cover. `derived.group_runs` decides who is in each.
select
    *,
    'spatial_iq' as benchmark
from (
    values
    (1, 'text', 'text runs other than checkpoints'),
    (2, 'mcq5', 'multiple-choice runs with 5 choices'),
    (3, 'mcq345', 'models with both a 3-choice and a 4-choice run'),
    (4, 'image', 'image runs'),
    (5, 'trained_text', 'trained checkpoints')
) as run_groups (position, run_group, description)
