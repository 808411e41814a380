-- How often guessing is right on a run's task. Where that depends on the item, every scored item must say.
-- key: run_id, task
-- stored: per run
select
    run_id,
    task,
    chance
from derived.run_tasks
where chance is not null
union all
select
    run_id,
    task,
    macros.unit_mean(item_chance) as chance
from (
    select
        tasks.run_id,
        tasks.task,
        macros.one_over(macros.attribute_of(run_items.attributes, tasks.chance_attribute)) as item_chance
    from derived.run_tasks as tasks
    inner join derived.scores on tasks.run_id = scores.run_id and tasks.task = scores.task
    inner join raw.run_items on scores.run_id = run_items.run_id and scores.item_id = run_items.item_id
    where tasks.chance_attribute is not null
) as items
group by run_id, task
having count(item_chance) = count(*)
