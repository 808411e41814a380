-- One row per task of each loaded benchmark. `task` is the file's own name, and `paper_id` the paper's, if any.
-- key: benchmark, task
with loaded as (
    select distinct
        benchmark,
        task
    from derived.task_sizes
)

select
    benchmark,
    task,
    tasks.position::bigint as position,
    tasks.paper_id,
    coalesce(tasks.name, task) as name,
    tasks.question
from definitions.tasks
full outer join loaded using (benchmark, task)
inner join definitions.benchmarks using (benchmark)
where benchmarks.is_default or loaded.task is not null
order by benchmark, tasks.position, task
