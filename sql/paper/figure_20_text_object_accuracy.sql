-- Figure 20: each text run's Object Counting accuracy by kind of object.
-- As published, the intervals treat scenes as independent.
-- key: model, object_type
-- group: text
select * exclude (row_order)
from layouts.objects
where "group" = 'text'
order by row_order
