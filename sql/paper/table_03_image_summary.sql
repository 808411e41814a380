-- Table 3: the summary of each image run.
-- As published, the three relation columns are P(prerequisite right | dependent right).
-- key: model
-- group: image
select * exclude ("group", row_order)
from layouts.summary
where "group" = 'image'
order by row_order
