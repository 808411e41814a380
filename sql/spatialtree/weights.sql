-- The two weight sets, a row per leaf. `scorer` is lmms-eval's, and `published` gives the paper's averages.
select * exclude (position)
from seeds.spatialtree_weights
order by weight_set desc, position asc, leaf asc
