-- Every run's headline score, for setting models side by side across benchmarks.
-- Runs with one `display_name` are taken to be one model. Scores of different benchmarks are not on one scale.
-- key: run_id
select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.display_name,
    runs.benchmark,
    runs.condition,
    accuracy.task,
    accuracy.n,
    accuracy.accuracy,
    accuracy.ci_low,
    accuracy.ci_high,
    accuracy.coverage,
    accuracy.is_partial
from analysis.accuracy
inner join core.runs on accuracy.run_id = runs.run_id
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark and accuracy.task = benchmarks.headline_task
order by lower(runs.display_name), runs.benchmark, runs.model, runs.modality, runs.condition
