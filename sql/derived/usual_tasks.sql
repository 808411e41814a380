-- The tasks that at least half of the runs of one item set and modality have a score on. A stray row in one run does
-- not make a task that the others lack.
-- key: run_id, task
with members as (
    select
        run_group,
        run_id,
        count(*) over (partition by run_group) as n_runs
    from derived.group_runs
    where is_modality
),

usual as (
    select
        members.run_group,
        tasks.task
    from members
    inner join derived.run_tasks as tasks on members.run_id = tasks.run_id and tasks.n > 0
    group by members.run_group, members.n_runs, tasks.task
    having 2 * count(*) >= members.n_runs
)

select
    members.run_id,
    usual.task
from members
inner join usual on members.run_group = usual.run_group
