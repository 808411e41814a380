-- Where a wrong answer began: each wrong direct prerequisite, or `component`, by the first of the wrong tasks that it
-- builds on. That is `none` when all are right, and `unscored` when none is wrong but some has no score.
-- The answers are those to the headline task or, if that has no prerequisites, to the last task of the hierarchy.
-- key: run_id, component, first_failure
with wrong_answers as (
    select
        run_id,
        benchmark,
        coalesce(list(prerequisite order by prerequisite) filter (is_direct and not prerequisite_is_right), [])
            as components,
        coalesce(list(prerequisite order by prerequisite) filter (not prerequisite_is_right), []) as wrong,
        coalesce(list(prerequisite order by prerequisite) filter (prerequisite_is_right is null), []) as unscored
    from metrics.traced_scores
    where not is_right
    group by run_id, benchmark, item_id
),

patterns as (
    select
        run_id,
        benchmark,
        wrong,
        unscored,
        count(*) as n,
        unnest(components) as component
    from wrong_answers
    group by run_id, benchmark, components, wrong, unscored
),

failures as (
    select
        patterns.run_id,
        patterns.component,
        patterns.n,
        min(needs.position) filter (list_contains(patterns.wrong, needs.prerequisite)) as position,
        coalesce(
            arg_min(needs.prerequisite, needs.position) filter (list_contains(patterns.wrong, needs.prerequisite)),
            case when bool_or(list_contains(patterns.unscored, needs.prerequisite)) then 'unscored' else 'none' end
        ) as first_failure
    from patterns
    left join definitions.prerequisites as needs
        on patterns.benchmark = needs.benchmark and patterns.component = needs.task
    group by patterns.run_id, patterns.component, patterns.wrong, patterns.unscored, patterns.n
),

counts as (
    select
        run_id,
        component,
        first_failure,
        position,
        sum(n)::bigint as n
    from failures
    group by all
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    counts.component,
    counts.first_failure,
    counts.n,
    sum(counts.n) over (partition by runs.run_id, counts.component)::bigint as n_failures,
    counts.n / n_failures as share,
    runs.benchmark
from counts
inner join core.runs on counts.run_id = runs.run_id
order by runs.benchmark, runs.model, runs.modality, runs.condition, counts.component, counts.position, counts.first_failure
