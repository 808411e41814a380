-- The hierarchy's edges, each with its tasks as task sets.
-- `submitted_s7` is the edge that the paper's first submission used; one table reports it.
-- key: edge
-- stored: whole
with edges as (
    select
        position,
        'prespecified_s8' as variant,
        relation,
        edge,
        prerequisites,
        dependent
    from definitions.edges
    where benchmark = 'spatial_iq'
    union all
    select
        11 as position,
        'submitted_s7' as variant,
        'Hidden Count Hierarchy (submitted S7 variant)' as relation,
        'task3&task6->task8' as edge,
        ['task3', 'task6'] as prerequisites,
        'task8' as dependent
)

select
    edges.*,
    len(edges.prerequisites) > 1 as is_joint,
    bit_or(prerequisite.task_set) as prerequisite_set,
    bit_or(dependent.task_set) as dependent_set
from edges
inner join derived.task_bits as prerequisite on list_contains(edges.prerequisites, prerequisite.task)
inner join derived.task_bits as dependent on edges.dependent = dependent.task
group by all
