-- Each task with all that it builds on, directly or through other tasks.
-- stored: whole
with recursive direct as (
    select
        dependent as task,
        unnest(prerequisites) as prerequisite
    from seeds.edges
    where variant = 'prespecified_s8'
),

reached as (
    select * from direct
    union
    select
        reached.task,
        direct.prerequisite
    from reached
    inner join direct on reached.prerequisite = direct.task
)

select
    reached.task,
    bit_or(tasks.task_set) as task_set
from reached
inner join derived.tasks on reached.prerequisite = tasks.task
group by all
