-- The hierarchy's edges, each with its label (`task3&task4->task5`) and its tasks as task sets.
-- stored: whole
select
    edges.*,
    array_to_string(edges.prerequisites, '&') || '->' || edges.dependent as edge,
    len(edges.prerequisites) > 1 as is_joint,
    bit_or(prerequisite.task_set) as prerequisite_set,
    bit_or(dependent.task_set) as dependent_set
from seeds.edges
inner join derived.tasks as prerequisite on list_contains(edges.prerequisites, prerequisite.task)
inner join derived.tasks as dependent on edges.dependent = dependent.task
group by all
