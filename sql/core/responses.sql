-- One row per current run, item and task. A NULL score means not scored.
-- key: run_id, item, task
select * exclude (is_current)
from core.response_history
where is_current
