-- The edges of each benchmark's hierarchy. A joint edge, such as `a&b->c`, has all the task's prerequisites.
-- key: benchmark, edge
-- stored: whole
select
    benchmark,
    entry ->> 'edge' as edge,
    position,
    entry ->> 'relation' as relation,
    from_json(entry -> 'prerequisites', '["varchar"]') as prerequisites,
    entry ->> 'dependent' as dependent
from macros.definition_entries('edges')
