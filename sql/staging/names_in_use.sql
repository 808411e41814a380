-- The tasks, and the names of the attributes, that the current runs of a $benchmark have.
-- key: kind, name
with current_runs as (
    select run_id from raw.runs
    where is_current and benchmark = $benchmark
)

select
    'task' as kind,
    responses.task as name
from raw.responses
semi join current_runs on responses.run_id = current_runs.run_id
union
select
    'attribute' as kind,
    unnest(json_keys(run_items.attributes)) as name
from raw.run_items
semi join current_runs on run_items.run_id = current_runs.run_id
