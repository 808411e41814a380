-- Figure 5: the distractors that each 5-choice run picked.
-- As published, every label is tested against one option's chance, though some fill two options.
-- key: model, task, raw_label
-- group: mcq5
select * exclude (row_order)
from layouts.wrong_answers
where "group" = 'mcq5'
order by row_order
