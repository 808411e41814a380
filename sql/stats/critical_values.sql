-- Student's t for a 95% interval, for every number of clusters that a set of items can have. One has none.
-- stored: whole
-- method: critical_t
select
    unnest(range(2, count(distinct cluster_number) + 1)) as n_clusters,
    n_clusters - 1 as df
from derived.items
