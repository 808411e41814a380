-- Figure 23: Object Counting accuracy with 3, 4 and 5 choices by which of its two parts were right.
-- As published, it is not adjusted for chance.
-- key: model, cell
-- group: mcq345
select * exclude (row_order)
from layouts.summation
where "group" = 'mcq345'
order by row_order
