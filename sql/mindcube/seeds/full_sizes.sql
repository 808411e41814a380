-- MindCube's two splits.
select
    'mindcube' as benchmark,
    *
from (values ('tiny', 1050), ('full', 21154)) as sizes (split, n_items)
