-- A Spatial-IQ file's rows as responses: one per scene and task, also where the score is blank.
select
    item,
    unnest(tasks) as task,
    unnest(scores)::double as score,
    unnest(predictions) as prediction,
    unnest(truths) as truth,
    unnest(labels) as label,
    unnest(replies) as reply
from file_rows
