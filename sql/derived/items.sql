-- Every item of every revision, with its cluster as a number. The numbers follow the names, not the load order.
-- stored: whole
select
    item_id,
    benchmark,
    dense_rank() over (order by benchmark, cluster) as cluster_number
from raw.items
