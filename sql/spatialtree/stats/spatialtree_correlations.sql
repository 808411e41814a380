-- Whether two of SpatialTree's abilities are correlated across runs.
-- key: ability_a, ability_b
-- stored: whole
-- method: pearson
select * from metrics.spatialtree_correlations
