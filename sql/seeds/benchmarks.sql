-- Each benchmark's headline task, and what it calls an item and a cluster.
select *
from (
    values
    ('spatial_iq', 'main', 'scene', 'structure')
) as benchmarks (benchmark, headline_task, item_noun, cluster_noun)
