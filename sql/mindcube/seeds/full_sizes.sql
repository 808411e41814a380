-- MindCube's two splits, and the parts of one that lmms-eval runs alone.
select
    'mindcube' as benchmark,
    *
from (
    values ('tiny', 1050), ('full', 21154), ('tiny_among', 600), ('tiny_around', 250), ('tiny_rotation', 200)
) as sizes (split, n_items)
