-- Whether mental rotation is correlated with each other task.
-- stored: for the text group
-- method: pearson
select *
from metrics.rotation_correlations
