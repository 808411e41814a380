-- The groups of runs that each benchmark defines. A NULL rule lets any run in.
-- key: benchmark, group_name
select
    benchmark,
    entry ->> 'group' as group_name,
    (entry ->> 'is_pooled')::boolean as is_pooled,
    entry ->> 'modality' as modality,
    from_json(entry -> 'roles', '["varchar"]') as roles,
    (entry ->> 'choices')::integer as n_choices,
    from_json(entry -> 'models_with_choices', '["integer"]') as models_with_choices,
    (entry ->> 'with_human')::boolean as with_human
from macros.definition_entries('groups')
