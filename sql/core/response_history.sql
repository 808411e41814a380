-- One row per revision, item and task. A NULL score means not scored.
-- `prediction` and `truth` are text as given; their numeric twins are NULL where that is no plain number.
-- With repeats, the score is their mean or the harness's reduction, and the texts are those of the first repeat.
-- key: run_id, item, task
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    items.item,
    responses.task,
    responses.score,
    responses.prediction,
    responses.truth,
    responses.label,
    macros.as_number(responses.prediction) as prediction_number,
    macros.as_number(responses.truth) as truth_number,
    responses.reply,
    items.cluster,
    runs.revision,
    runs.is_current,
    coalesce(responses.n_repeats, 1) as n_repeats
from raw.responses
inner join raw.runs on responses.run_id = runs.run_id
inner join raw.items on responses.item_id = items.item_id
