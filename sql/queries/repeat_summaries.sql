-- What repeats give on each score of $runs that has them. k is the most that does not make the score partial.
-- key: run_id, task
with measures as (
    select * from analysis.repeats
    where run_id in $runs
    qualify k is null or k = max(case when not is_partial or k = 1 then k end) over (partition by run_id, task)
),

summaries as (
    select
        run_id,
        task,
        max(k) as k,
        list({ 'measure': measure, 'n': n, 'value': value, 'ci_low': ci_low, 'ci_high': ci_high } order by measure desc)
            as measures
    from measures
    group by all
),

errors as (
    select * from analysis.sampling_errors
    where run_id in $runs
)

select
    run_id,
    task,
    summaries.k,
    coalesce(summaries.measures, []) as measures,
    errors.se,
    errors.se_sampling,
    errors.se_unlimited
from summaries
full join errors using (run_id, task)
