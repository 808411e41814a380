-- Whether mental rotation is correlated with each other task.
-- stored: per group
-- method: pearson
select *
from metrics.rotation_correlations
where run_group = 'text'
