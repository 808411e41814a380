-- Whether a dependent task is associated with its prerequisites where those vary. FDR over the edges.
-- key: edge
-- stored: per group
-- method: chi_squared
select
    run_group,
    edge,
    chi_squared as statistic,
    run_group as fdr_family
from metrics.tested_lifts
