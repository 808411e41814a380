-- The two weight sets, a row per leaf. `scorer` is lmms-eval's, and `published` gives the paper's averages.
-- key: weight_set, task
select * exclude (position)
from derived.spatialtree_weights
order by weight_set desc, position asc, leaf asc
