-- Whether a dependent task is correlated with its prerequisites within scenes.
-- key: edge
-- stored: per group
-- method: pearson
select
    run_group,
    edge,
    r_within as r,
    n
from metrics.tested_lifts
