-- A group's stored rows are computed again when a run joins it, leaves it or changes.
-- key: run_group, run_id
select
    members.run_group,
    inputs.*
from derived.group_runs as members
inner join derived.run_inputs as inputs on members.run_id = inputs.run_id
