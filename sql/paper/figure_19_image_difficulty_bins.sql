-- Figure 19: each image run's Object Counting accuracy by difficulty.
-- As published, the intervals treat scenes as independent.
-- key: model, factor, bin
-- group: image
select * exclude (row_order)
from layouts.difficulty
where "group" = 'image'
order by row_order
