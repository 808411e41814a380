-- The run does not clearly beat guessing, or always giving the commonest true answer.
-- A note when the lower end of its interval is not above that baseline.
-- gravity: 3
-- effect: The score is no evidence of skill at the task.
-- remedy: Report the baseline beside it.
-- key: run_id, task
select
    run_id,
    task,
    'note' as severity,
    format(
        '{} is {} the {} of {}',
        macros.percent(accuracy),
        case when accuracy < baseline then 'below' else 'not clearly above' end,
        macros.percent(baseline),
        case
            when chance is not null then 'guessing'
            else coalesce('always answering ' || baseline_answer, 'a trivial answer to each task')
        end
    ) as detail
from stats.accuracy_intervals
where coalesce(ci_low, accuracy) <= baseline
