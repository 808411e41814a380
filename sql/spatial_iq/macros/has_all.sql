-- Whether a task set holds every wanted task. A task set is an integer with a bit per task.
create macro macros.has_all(task_set, wanted) as (task_set & wanted) = wanted;
