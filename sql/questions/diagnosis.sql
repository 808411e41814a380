-- What `analysis` knows of each of $runs, as one long table, with its counterpart in $humans beside it.
-- `value` is `count` / `n` wherever there is a count.
with chosen as (
    select
        unnest($runs) as run_id,
        unnest($humans::integer[]) as human_id
),

rates as (
    select
        own.run_id,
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
    inner join chosen on own.run_id = chosen.run_id
    left join analysis.accuracy as human on own.task = human.task and chosen.human_id = human.run_id
),

edges as (
    select
        hierarchy.run_id,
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
    where list_contains($runs, hierarchy.run_id)
),

totals as (
    select
        run_id,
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
    where list_contains($runs, run_id)
),

first_failures as (
    select
        run_id,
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
    where list_contains($runs, run_id)
),

errors as (
    select
        run_id,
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
    where list_contains($runs, run_id)
),

distractors as (
    select
        run_id,
        6 as section_number,
        'distractors' as section,
        task,
        unnest([case when is_filler then 'filler' else 'distractor' end, 'share_of_wrong']) as measure,
        label as subject,
        n_picked as count,
        unnest([n, round(n_picked / share_of_wrong)::bigint]) as n,
        unnest([rate, share_of_wrong]) as value,
        unnest([ci_low]) as ci_low,
        unnest([ci_high]) as ci_high,
        unnest([guess_high, guess_high_of_wrong]) as baseline,
        unnest([p_holm, p_holm_of_wrong]) as p_holm,
        -n_picked as place
    from analysis.distractors
    where list_contains($runs, run_id)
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
    run_id,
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
    run_id,
    section_number,
    case when section != 'hierarchy' then list_position($tasks, task) end,
    place,
    subject,
    measure
