-- One row per task of each loaded benchmark. `task` is the file's own name, and `paper_id` the paper's, if any.
with loaded as (
    select distinct
        benchmark,
        task
    from derived.task_sizes
)

select
    benchmark,
    task,
    tasks.position,
    tasks.paper_id,
    coalesce(tasks.name, task) as name,
    tasks.question
from seeds.tasks
full outer join loaded using (benchmark, task)
where benchmark = 'spatial_iq' or loaded.task is not null
order by benchmark, tasks.position, task
