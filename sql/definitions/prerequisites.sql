-- Each task with all that it builds on, directly or through other tasks.
-- `position` orders the prerequisites so that each comes after its own.
-- key: benchmark, task, prerequisite
-- stored: whole
select
    benchmark,
    entry ->> 'task' as task,
    entry ->> 'prerequisite' as prerequisite,
    (entry ->> 'is_direct')::boolean as is_direct,
    entry ->> 'pair_on' as pair_on,
    (entry ->> 'position')::integer as position
from macros.definition_entries('prerequisites')
