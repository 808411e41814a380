-- Table 1: the summary of each text run.
-- As published, the three relation columns are P(prerequisite right | dependent right).
-- key: model
-- group: text
select * exclude ("group", row_order)
from layouts.summary
where "group" = 'text'
order by row_order
