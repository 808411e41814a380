-- The hierarchy: which tasks are prerequisites of which. A joint edge has two prerequisites.
-- `submitted_s7` is the edge that the paper's first submission used; one table reports it.
select *
from (
    values
    (1, 'prespecified_s8', 'Internal Referential Chain', ['task2'], 'task6'),
    (2, 'prespecified_s8', 'Internal Referential Chain', ['task6'], 'task7'),
    (3, 'prespecified_s8', 'Visible Count Hierarchy', ['task3'], 'task5'),
    (4, 'prespecified_s8', 'Visible Count Hierarchy', ['task4'], 'task5'),
    (5, 'prespecified_s8', 'Hidden Count Hierarchy', ['task3'], 'task8'),
    (6, 'prespecified_s8', 'Hidden Count Hierarchy', ['task7'], 'task8'),
    (7, 'prespecified_s8', 'Summation Mechanism', ['task5'], 'main'),
    (8, 'prespecified_s8', 'Summation Mechanism', ['task8'], 'main'),
    (9, 'prespecified_s8', 'Visible Count Hierarchy', ['task3', 'task4'], 'task5'),
    (10, 'prespecified_s8', 'Hidden Count Hierarchy', ['task3', 'task7'], 'task8'),
    (11, 'submitted_s7', 'Hidden Count Hierarchy (submitted S7 variant)', ['task3', 'task6'], 'task8')
) as edges (position, variant, relation, prerequisites, dependent)
