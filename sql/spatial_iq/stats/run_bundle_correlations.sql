-- Whether a bundle is correlated with Object Counting in one run. FDR over all runs and bundles of a kind.
-- key: run_id, bundle
-- stored: per group
-- method: pearson
select
    run_group,
    run_id,
    bundle,
    r,
    n,
    kind as fdr_family
from metrics.run_bundle_correlations
