-- One current run for each set of runs that say the same about the data set. A question about the data set reads
-- only these, so its cost does not grow with the runs. A run that is just being loaded has no digest yet, and
-- stands for itself. A multiple-choice truth is the run's own shuffle, and does not count.
select
    min(runs.run_id) as run_id,
    runs.benchmark,
    count(*) as n_alike
from core.runs
left join derived.run_checksums on runs.run_id = run_checksums.run_id
group by
    runs.benchmark,
    runs.modality,
    runs.condition,
    coalesce(run_checksums.of_items, -1 - runs.run_id),
    case when runs.modality != 'mcq' then run_checksums.of_truths end
