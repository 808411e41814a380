-- Whether two of SpatialTree's abilities, or two of its leaves, are correlated across runs.
-- key: kind, node_a, node_b
-- stored: whole
-- method: pearson
select
    *,
    kind as fdr_family
from metrics.spatialtree_correlations
where n >= 3
