-- The tasks and composites that each benchmark's definition lists. Its runs may have others.
-- `task` is the name in the files, `name` the one for readers, and `paper_id` the label in the benchmark's paper.
-- key: benchmark, task
-- stored: whole
select
    benchmark,
    entry ->> 'task' as task,
    (entry ->> 'position')::integer as position,
    entry ->> 'name' as name,
    entry ->> 'paper_id' as paper_id,
    entry ->> 'question' as question,
    entry ->> 'short_name' as short_name,
    entry ->> 'answer' as answer,
    (entry ->> 'chance')::double as chance,
    entry ->> 'chance_attribute' as chance_attribute,
    from_json(entry -> 'weights', '"map(varchar, double)"') as weights,
    (entry ->> 'is_composite')::boolean as is_composite,
    (entry ->> 'is_counted')::boolean as is_counted,
    (entry ->> 'is_optional')::boolean as is_optional,
    (entry ->> 'is_drawn')::boolean as is_drawn
from macros.definition_entries('tasks')
