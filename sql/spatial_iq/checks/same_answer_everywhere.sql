-- The run gives its total as the answer to other tasks.
-- A warning when it does so on most scenes for most of those tasks, counting tasks with at least 20 answers.
-- gravity: 3
-- effect: Its accuracy on those tasks does not measure them.
-- remedy: Cite only its total, or prompt it for each task again.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        'gives the total as its answer to {} of {} other tasks, on {} of their scenes',
        count(*) filter (2 * n_repeated > n),
        count(*),
        macros.percent(sum(n_repeated) filter (2 * n_repeated > n) / sum(n) filter (2 * n_repeated > n))
    ) as detail
from metrics.repeated_totals
where n >= 20
group by run_id
having 2 * count(*) filter (2 * n_repeated > n) > count(*)
