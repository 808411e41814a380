-- Figure 24: each image run's Object Counting accuracy by which of its two parts were right.
-- key: model, cell
-- group: image
select * exclude (row_order)
from layouts.summation
where "group" = 'image'
order by row_order
