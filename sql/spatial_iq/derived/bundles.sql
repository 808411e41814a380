-- Sets of tasks whose mean score is correlated with Object Counting.
-- Figure 14 uses the `rotation` bundles and Appendix F the `hierarchy` ones.
-- key: bundle
-- stored: whole
select
    bundles.position,
    bundles.kind,
    bundles.bundle,
    bit_or(bits.task_set) as task_set
from (
    values
    (1, 'rotation', 'Mental Rotation 90', ['task10']),
    (2, 'rotation', 'Mental Rotation 180', ['task11']),
    (3, 'rotation', 'Mental Rotation bundle', ['task10', 'task11']),
    (4, 'rotation', 'Referential chain', ['task2', 'task6', 'task7']),
    (5, 'rotation', 'Visible + hidden mechanism', ['task5', 'task8']),
    (6, 'hierarchy', 'Internal Referential Chain', ['task2', 'task6', 'task7']),
    (7, 'hierarchy', 'Visible Count Hierarchy', ['task3', 'task4', 'task5']),
    (8, 'hierarchy', 'Hidden Count Hierarchy', ['task3', 'task7', 'task8']),
    (9, 'hierarchy', 'Summation Mechanism', ['task5', 'task8'])
) as bundles (position, kind, bundle, tasks)
inner join derived.task_bits as bits on list_contains(bundles.tasks, bits.task)
group by all
