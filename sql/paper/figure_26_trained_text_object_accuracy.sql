-- Figure 26: each checkpoint's Object Counting accuracy by kind of object.
-- As published, the intervals treat scenes as independent.
-- key: model, object_type
-- group: trained_text
select * exclude (row_order)
from layouts.objects
where "group" = 'trained_text'
order by row_order
