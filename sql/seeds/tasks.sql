-- The tasks of each benchmark, in the paper's order.
-- `task` is the file's column and `paper_id` the paper's label: the file's task2 is the paper's Task6.
-- A further benchmark adds its tasks and composites, saying which its figure draws and which its `overall` counts.
select
    'spatial_iq' as benchmark,
    task,
    position,
    paper_id,
    name,
    question,
    true as is_drawn,
    true as is_counted
from (
    values
    (1, 'task1', 'Task1', 'Object Categorization', 'Name the kind of object that is stacked.'),
    (2, 'task9', 'Task2', 'Cluster Count', 'Count the groups of objects that do not touch sideways.'),
    (3, 'task3', 'Task3', 'Column Count', 'Count the vertical columns.'),
    (4, 'task4', 'Task4', 'Layer Count', 'Count the horizontal layers.'),
    (5, 'task5', 'Task5', 'Visible Object Count', 'Count the objects that can be seen.'),
    (6, 'task2', 'Task6', 'Top Layer', 'Count the objects in the highest layer.'),
    (7, 'task6', 'Task7', 'Direct Support', 'Count the visible objects right under the highest ones.'),
    (8, 'task7', 'Task8', 'Support Column', 'Count the visible objects anywhere under the highest ones.'),
    (9, 'task8', 'Task9', 'Hidden Object Count', 'Count the visible objects that rest on a hidden one.'),
    (10, 'main', 'Target1', 'Object Counting', 'Count all the objects, hidden ones included.'),
    (11, 'task10', 'Target2a', 'Mental Rotation 90', 'Find the objects seen only from the adjacent side.'),
    (12, 'task11', 'Target2b', 'Mental Rotation 180', 'Find the objects seen only from the opposite side.')
) as tasks (position, task, paper_id, name, question)
