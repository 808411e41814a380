-- Table 4: the summary of each trained checkpoint, beside the human.
-- As published, the three relation columns are P(dependent right | prerequisite right) for checkpoints and
-- the reverse for the human, so those rows cannot be compared.
-- key: model
-- group: trained_text
select * exclude ("group", row_order)
from layouts.summary
where "group" = 'trained_text'
order by row_order
