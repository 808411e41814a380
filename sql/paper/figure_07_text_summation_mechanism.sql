-- Figure 7: each text run's Object Counting accuracy by which of its two parts were right.
-- key: model, cell
-- group: text
select * exclude (row_order)
from layouts.summation
where "group" = 'text'
order by row_order
