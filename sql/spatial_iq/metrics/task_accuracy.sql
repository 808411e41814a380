-- Accuracy per Spatial-IQ run and task. Blank scores are left out, and a task with none scored has no row.
-- key: run_id, task
-- stored: per run
with counts as (
    select
        run_id,
        task,
        sum(n)::bigint as n,
        sum(n * score)::bigint as n_correct
    from derived.answers
    where score is not null
    group by all
)

select
    counts.run_id,
    counts.task,
    runs.chance,
    counts.n,
    counts.n_correct,
    counts.n_correct / counts.n as accuracy,
    macros.chance_adjust(accuracy, runs.chance) as adjusted_accuracy
from counts
inner join core.runs on counts.run_id = runs.run_id
where runs.benchmark = 'spatial_iq'
