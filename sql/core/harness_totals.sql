-- The headline that a harness gave each of its runs. `reported` is the number in its file, and `total` is that number
-- from 0 to 1. Both are NULL if it gave none. `average` names the rule by which the run's `overall` is computed.
-- key: run_id
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    runs.condition,
    evaluations.harness,
    evaluations.metric,
    evaluations.reported,
    evaluations.total,
    evaluations.average,
    evaluations.n_full
from raw.evaluations
inner join core.runs on evaluations.run_id = runs.run_id
