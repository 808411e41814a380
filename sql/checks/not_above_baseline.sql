-- The run does not clearly beat guessing, or always giving the commonest true answer.
-- A note when the lower end of its interval is not above that baseline.
select
    run_id,
    task,
    'note' as severity,
    format(
        '{} is {} the {} of {}',
        macros.percent(accuracy),
        case when accuracy < baseline then 'below' else 'not clearly above' end,
        macros.percent(baseline),
        coalesce('always answering ' || baseline_answer, 'guessing')
    ) as detail
from analysis.accuracy
where coalesce(ci_low, accuracy) <= baseline
