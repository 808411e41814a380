-- Whether a bundle is correlated with Object Counting within scenes. FDR over the bundles of a kind.
-- stored: for the text group
-- method: pearson
select
    run_group,
    bundle,
    r,
    n,
    kind as fdr_family
from metrics.pooled_bundle_correlations
