-- Route and Survey pool their tasks' questions, as the average does.
select
    'theory_of_space' as benchmark,
    task_group as composite,
    task
from seeds.theory_of_space_tasks
where task_group is not null
