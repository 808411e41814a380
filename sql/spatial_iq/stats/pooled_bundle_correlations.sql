-- Whether a bundle is correlated with Object Counting within scenes. FDR over the bundles of a kind.
-- key: bundle
-- stored: per group
-- method: pearson
select
    run_group,
    bundle,
    r,
    n,
    kind as fdr_family
from metrics.pooled_bundle_correlations
