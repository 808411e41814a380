-- Figure 21: accuracy by kind of object and by number of objects.
-- As published, all text runs are pooled, the human included.
-- key: slice_type, slice_value, task
-- group: text
with shown as (
    from (
        values
        (1, 'object', ['task2', 'task5', 'task6', 'task7', 'task8', 'main']),
        (2, 'difficulty', ['task2', 'task5', 'task6', 'task7', 'task8', 'main']),
        (3, 'object_difficulty', ['main', 'task5', 'task8'])
    ) as shown (position, slice_type, task_list)
)

select
    slices.run_group as "group",
    slices.slice_type,
    concat_ws('|', slices.object_type, slices.bin) as slice_value,
    tasks.paper_id as task,
    tasks.task as source_task,
    tasks.name as task_name,
    slices.accuracy,
    slices.n_correct,
    slices.n
from metrics.pooled_slices as slices
inner join shown on slices.slice_type = shown.slice_type and list_contains(shown.task_list, slices.task)
inner join derived.task_bits as tasks on slices.task = tasks.task
where slices.run_group = 'text'
order by shown.position, list_position(shown.task_list, slices.task), slices.object_type, slices.bin_position
