-- How many items or clusters a complete run has, for one split or for runs with none.
-- key: benchmark, split
select
    benchmark,
    entry ->> 'split' as split,
    (entry ->> 'n_items')::integer as n_items,
    (entry ->> 'n_clusters')::integer as n_clusters
from macros.definition_entries('sizes')
