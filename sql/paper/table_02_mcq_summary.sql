-- Table 2: the chance-adjusted summary of each run of the models tested with 3, 4 and 5 choices.
-- As published, the three relation columns are P(dependent right | prerequisite right), unlike Table 1's.
-- key: model
-- group: mcq345
select * exclude ("group", row_order)
from layouts.summary
where "group" = 'mcq345'
order by row_order
