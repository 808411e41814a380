-- The responses behind $tasks on which revision $b scores higher than $a, or lower if $direction is -1.
-- Two runs' truths differ when one is multiple-choice, or when the data set was corrected between them.
-- key: item, task
select
    items.item,
    a.task,
    coalesce(a.prediction, a.label) as answer_a,
    coalesce(b.prediction, b.label) as answer_b,
    coalesce(a.truth, b.truth) as truth,
    a.score as score_a,
    b.score as score_b,
    a.truth as truth_a,
    b.truth as truth_b
from derived.scores as a
inner join derived.scores as b on a.item_id = b.item_id and a.task = b.task
inner join raw.items on a.item_id = items.item_id
semi join derived.score_tasks as parts
    on a.run_id = parts.run_id and a.task = parts.task and parts.score_id in $tasks
where a.run_id = $a and b.run_id = $b and sign(b.score - a.score) = $direction
order by list_position($tasks, a.task), a.task, items.item
