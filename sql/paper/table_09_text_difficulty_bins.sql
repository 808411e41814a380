-- Table 9 and Figure 6: each text run's Object Counting accuracy by difficulty.
-- As published, the intervals treat scenes as independent.
-- key: model, factor, bin
-- group: text
select * exclude (row_order)
from layouts.difficulty
where "group" = 'text'
order by row_order
