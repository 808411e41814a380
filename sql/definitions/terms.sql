-- A composite is a weighted sum of terms, each a mean over some tasks. NULL `tasks` are all those that count.
-- key: benchmark, term
select
    benchmark,
    position as term,
    entry ->> 'composite' as composite,
    (entry ->> 'weight')::double as weight,
    entry ->> 'mean' as mean,
    from_json(entry -> 'tasks', '["varchar"]') as tasks,
    entry ->> 'grouped_by' as grouped_by,
    (entry ->> 'is_stratified')::boolean as is_stratified,
    (entry ->> 'is_chance_adjusted')::boolean as is_chance_adjusted
from macros.definition_entries('terms')
