-- Figure 27: each checkpoint's Object Counting accuracy by which of its two parts were right.
-- key: model, cell
-- group: trained_text
select * exclude (row_order)
from layouts.summation
where "group" = 'trained_text'
order by row_order
