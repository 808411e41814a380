-- Every item of every revision, numbered with its cluster. The numbers follow the names, not the order of loading.
-- key: item_id
-- stored: whole
select
    item_id,
    benchmark,
    (row_number() over (order by benchmark, item))::integer as item_number,
    (dense_rank() over (order by benchmark, cluster))::integer as cluster_number
from raw.items
