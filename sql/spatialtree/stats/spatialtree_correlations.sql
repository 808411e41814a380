-- Whether two of SpatialTree's abilities are correlated across runs.
-- stored: whole
-- method: pearson
select * from metrics.spatialtree_correlations
