-- Whether a task set holds at least one wanted task.
create macro macros.has_any(task_set, wanted) as (task_set & wanted) != 0;
