-- Whether mental rotation is correlated with each other task.
-- key: run_id, correlation_type, focus_task, task
-- stored: per group
-- method: pearson
select *
from metrics.rotation_correlations
