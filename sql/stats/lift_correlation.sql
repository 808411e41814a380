-- Whether a dependent task is correlated with its prerequisites within scenes.
-- stored: for the text group
-- method: pearson
select
    run_group,
    edge,
    r_within as r,
    n
from metrics.tested_lifts
