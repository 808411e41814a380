-- Where a wrong total began: each wrong component by the first, in the paper's order, of the wrong tasks that it
-- builds on. That is `none` when all are right, and `unscored` when none is wrong but some has no score.
with failures as (
    select
        outcomes.run_id,
        component.task as component,
        (outcomes.scored - outcomes.correct) & prerequisites.task_set as wrong,
        macros.has_all(outcomes.scored, prerequisites.task_set) as is_complete,
        count(*) as n
    from derived.outcomes
    inner join derived.tasks as component on macros.has_all(outcomes.scored - outcomes.correct, component.task_set)
    inner join derived.edges on component.task_set = edges.prerequisite_set and edges.dependent = 'main'
    inner join derived.prerequisites on component.task = prerequisites.task
    where outcomes.total_score = 0
    group by all
),

counts as (
    select
        failures.run_id,
        failures.component,
        coalesce(earliest.task, case when failures.is_complete then 'none' else 'unscored' end) as first_failure,
        earliest.position,
        sum(failures.n)::bigint as n
    from failures
    -- The lowest bit of a task set is its earliest task.
    left join derived.tasks as earliest on (failures.wrong & -failures.wrong) = earliest.task_set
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
    counts.n / n_failures as share
from counts
inner join core.runs on counts.run_id = runs.run_id
order by runs.model, runs.modality, counts.component, counts.position, counts.first_failure
