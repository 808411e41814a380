-- What `analysis` knows of the run $run, as one long table, with the run $human beside it.
-- `value` is `count` / `n` wherever there is a count.
with rates as (
    select
        1 as section_number,
        'accuracy' as section,
        own.task,
        'accuracy' as measure,
        own.n,
        own.accuracy as value,
        own.ci_low,
        own.ci_high,
        own.baseline,
        human.accuracy as human
    from analysis.accuracy as own
    left join analysis.accuracy as human on own.task = human.task and human.run_id = $human
    where own.run_id = $run
),

edges as (
    select
        2 as section_number,
        'hierarchy' as section,
        hierarchy.dependent as task,
        hierarchy.conditional as measure,
        hierarchy.prerequisite as subject,
        hierarchy.n_both as count,
        hierarchy.n,
        hierarchy.rate as value,
        hierarchy.ci_low,
        hierarchy.ci_high,
        2 * edges.position + (measure = 'prerequisite_given_dependent')::integer as place
    from analysis.hierarchy
    inner join derived.edges on hierarchy.edge = edges.edge
    where hierarchy.run_id = $run
),

totals as (
    select
        3 as section_number,
        'totals' as section,
        'main' as task,
        total || '_total' as measure,
        wrong_components as subject,
        n as count,
        n_totals as n,
        share as value,
        row_number() over (order by total desc, share desc, wrong_components asc) as place
    from analysis.total_breakdown
    where run_id = $run
),

first_failures as (
    select
        4 as section_number,
        'first_failures' as section,
        component as task,
        'first_failure' as measure,
        first_failure as subject,
        n as count,
        n_failures as n,
        share as value,
        row_number() over (order by share desc, first_failure asc) as place
    from analysis.first_failures
    where run_id = $run
),

errors as (
    select
        5 as section_number,
        'counting_errors' as section,
        task,
        unnest(['mean_absolute_error', 'bias', 'too_low', 'too_high', 'off_by_one']) as measure,
        unnest([null, null, n_too_low, n_too_high, n_off_by_one]) as count,
        n,
        unnest([mean_absolute_error, bias, n_too_low / n, n_too_high / n, n_off_by_one / n]) as value,
        unnest([absolute_ci_low, bias_ci_low]) as ci_low,
        unnest([absolute_ci_high, bias_ci_high]) as ci_high,
        unnest(range(5)) as place
    from analysis.counting_errors
    where run_id = $run
),

distractors as (
    select
        6 as section_number,
        'distractors' as section,
        task,
        case when is_filler then 'filler' else 'distractor' end as measure,
        label as subject,
        n_picked as count,
        n,
        rate as value,
        ci_low,
        ci_high,
        guess_high as baseline,
        p_holm,
        -n_picked as place
    from analysis.distractors
    where run_id = $run
),

sections as (
    select * from rates
    union all by name
    select * from edges
    union all by name
    select * from totals
    union all by name
    select * from first_failures
    union all by name
    select * from errors
    union all by name
    select * from distractors
)

select
    section,
    task,
    measure,
    subject,
    count,
    n,
    value,
    ci_low,
    ci_high,
    baseline,
    human,
    p_holm
from sections
order by
    section_number,
    case when section != 'hierarchy' then list_position($tasks, task) end,
    place,
    subject
