-- Every score that can be asked for, with the tasks that go into it: a task's is itself.
select distinct
    benchmark,
    task as score_name,
    task,
    null::double as weight
from derived.task_sizes
union all
select
    benchmark,
    composite,
    task,
    weight
from derived.composite_tasks
