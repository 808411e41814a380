-- Figure 22: whether each text run's total is the sum of its visible and hidden counts.
-- key: model
-- group: text
select * exclude (row_order)
from layouts.composition
where "group" = 'text'
order by row_order
