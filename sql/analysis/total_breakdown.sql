-- A run's wrong answers, and its right ones, by which direct prerequisites were wrong. `share` is of `n_totals`.
-- The answers are those to the headline task or, if that has no prerequisites, to the last task of the hierarchy.
-- `unscored` holds the items that lack a prerequisite's score. A run that never has them all has no rows.
-- key: run_id, total, wrong_components
with judged as (
    select
        patterns.run_id,
        patterns.is_right,
        patterns.n,
        case
            when bool_and(list_contains(patterns.scored, components.component))
                then least(2, countif(list_contains(patterns.wrong, components.component)))
        end as n_wrong,
        case
            when n_wrong = 1 then min(components.component) filter (list_contains(patterns.wrong, components.component))
        end as only_wrong
    from metrics.traced_patterns as patterns
    inner join metrics.components on patterns.benchmark = components.benchmark
    group by patterns.run_id, patterns.is_right, patterns.scored, patterns.wrong, patterns.n
),

counts as (
    select
        * exclude (n),
        sum(n)::bigint as n
    from judged
    group by all
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    totals.total,
    cases.wrong_components,
    coalesce(counts.n, 0) as n,
    coalesce(sum(counts.n) over (partition by runs.run_id, totals.total), 0)::bigint as n_totals,
    macros.ratio(coalesce(counts.n, 0), n_totals) as share,
    runs.benchmark
from core.runs
cross join (values ('wrong', false), ('right', true)) as totals (total, is_right)
inner join metrics.breakdown_cases as cases on runs.benchmark = cases.benchmark
left join counts
    on
        runs.run_id = counts.run_id
        and totals.is_right = counts.is_right
        and cases.n_wrong is not distinct from counts.n_wrong
        and cases.only_wrong is not distinct from counts.only_wrong
qualify count(counts.n_wrong) over (partition by runs.run_id) > 0
order by runs.benchmark, runs.model, runs.modality, runs.condition, totals.is_right, cases.position
