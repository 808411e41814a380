-- Some of the run's items have fewer repeats than others, as if some were lost.
-- A warning when an item's score goes with its number of repeats, by three standard errors, and otherwise a note.
-- gravity: 2
-- effect: If repeats were lost or added according to how they scored, the accuracy is biased.
-- remedy: Load the missing repeats, or give every item the same number.
-- key: run_id
-- stored: per run
with responses as (
    select
        run_id,
        n_repeats,
        round(1000 * score)::bigint as thousandths
    from raw.responses
    where n_repeats is not null and score is not null and run_id in (select runs.run_id from core.runs)
    window task_of_run as (partition by run_id, task)
    qualify min(n_repeats) over task_of_run < max(n_repeats) over task_of_run
)

select
    run_id,
    null::varchar as task,
    case when abs(macros.weighted_corr(n_repeats, thousandths, 1)) * sqrt(count(*)) > 3 then 'warning' else 'note' end
        as severity,
    format('its items have from {:,} to {:,} repeats', min(n_repeats), max(n_repeats)) as detail
from responses
group by run_id
