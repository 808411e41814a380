-- The bundles, each with its tasks as a task set.
-- stored: whole
select
    bundles.position,
    bundles.kind,
    bundles.bundle,
    bit_or(tasks.task_set) as task_set
from seeds.bundles
inner join derived.tasks on list_contains(bundles.tasks, tasks.task)
group by all
