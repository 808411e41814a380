-- One current run for each set of runs that say the same about the data set. A question about the data set reads
-- only these, so its cost does not grow with the runs. A run that is just being loaded has no checksum yet, and
-- stands for itself. A multiple-choice truth is the run's own shuffle, and does not count.
-- key: run_id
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
    coalesce(run_checksums.items_checksum, -1 - runs.run_id),
    case when runs.n_choices is null then run_checksums.truths_checksum end
