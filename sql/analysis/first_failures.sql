-- Where a run's wrong answers began. Each wrong direct prerequisite, or `component`, is counted under the first of
-- the wrong tasks that it builds on.
-- That is `none` when all are right, and `unscored` when none is wrong but some has no score.
-- The answers are those to the headline task or, if that has no prerequisites, to the last task of the hierarchy.
-- key: run_id, component, first_failure
with failures as (
    select
        patterns.run_id,
        components.component,
        patterns.n,
        min(needs.position) filter (list_contains(patterns.wrong, needs.prerequisite)) as position,
        coalesce(
            arg_min(needs.prerequisite, needs.position) filter (list_contains(patterns.wrong, needs.prerequisite)),
            case when bool_or(not list_contains(patterns.scored, needs.prerequisite)) then 'unscored' else 'none' end
        ) as first_failure
    from metrics.traced_patterns as patterns
    inner join metrics.components
        on patterns.benchmark = components.benchmark and list_contains(patterns.wrong, components.component)
    left join definitions.prerequisites as needs
        on components.benchmark = needs.benchmark and components.component = needs.task
    where not patterns.is_right
    group by patterns.run_id, patterns.scored, patterns.wrong, patterns.n, components.component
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
order by
    runs.benchmark, runs.model, runs.modality, runs.condition, counts.component, counts.position, counts.first_failure
