-- Figure 28: whether each checkpoint's total is the sum of its visible and hidden counts.
-- key: model
-- group: trained_text
select * exclude (row_order)
from layouts.composition
where "group" = 'trained_text'
order by row_order
