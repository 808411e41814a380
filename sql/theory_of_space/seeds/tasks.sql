-- Theory of Space's average, its two groups, and its tasks.
select
    'theory_of_space' as benchmark,
    position,
    task,
    name,
    true as is_drawn,
    true as is_counted
from (
    values (1, 'overall', 'Average'), (2, 'route', 'Route'), (3, 'survey', 'Survey')
) as composites (position, task, name)
union all
select
    'theory_of_space' as benchmark,
    position,
    task,
    name,
    task_group is not null as is_drawn,
    task_group is not null as is_counted
from seeds.theory_of_space_tasks
