-- The commonest true answer among a run's scored items, and how often it is right. A run that keeps no truths for
-- a task with free answers borrows those of the other runs of its modality, if they cover all its items.
-- key: run_id, task
-- stored: per group
with members as (
    select
        grouped.run_group,
        tasks.run_id,
        tasks.task,
        tasks.answer in ('number', 'text') as may_borrow
    from derived.run_tasks as tasks
    inner join derived.group_runs as grouped on tasks.run_id = grouped.run_id and grouped.is_modality
    where grouped.run_group in $groups and tasks.chance is null and tasks.chance_attribute is null
),

own as (
    select
        members.*,
        answers.truth,
        sum(answers.n) as n
    from members
    inner join derived.answers on members.run_id = answers.run_id and members.task = answers.task
    where answers.is_counted
    group by all
),

lacking as (
    select
        run_group,
        run_id,
        task
    from own
    where may_borrow
    group by all
    having count(truth) = 0
),

borrowed as (
    select
        lacking.*,
        answers.truth,
        answers.n
    from lacking
    inner join derived.borrowed_answers as answers on lacking.run_id = answers.run_id and lacking.task = answers.task
    qualify bool_and(answers.truth is not null) over (partition by lacking.run_id, lacking.task)
),

shares as (
    select
        run_group,
        run_id,
        task,
        -- 3 and 3.0 are one answer.
        coalesce(regexp_replace(macros.as_number(truth)::varchar, '[.]0$', ''), truth) as answer,
        sum(n) / sum(sum(n)) over (partition by run_id, task) as share
    from (
        from own
        union all by name
        from borrowed
    ) as truths
    where truth is not null
    group by run_group, run_id, task, answer
)

select * from shares
qualify row_number() over (partition by run_id, task order by share desc, answer asc) = 1
