-- Figure 16: the distractors picked with 3, 4 and 5 choices.
-- As published, every label is tested against one option's chance, though some fill two options.
-- key: model, task, raw_label
-- group: mcq345
select * exclude (row_order)
from layouts.wrong_answers
where "group" = 'mcq345'
order by row_order
