-- The score of $runs on $task at each level of each factor.
-- `coverage` and `is_partial` are those of the run's whole score on the task.
-- The runs may be asked for a batch at a time, so the caller puts the rows in the order of `sort_key`.
-- key: run_id, factor, level
with runs as (
    select
        *,
        row_number() over (order by model, modality, condition) as position
    from core.runs
)

select
    slices.run_id,
    runs.model,
    runs.modality,
    runs.display_name,
    runs.role,
    slices.task,
    coalesce(tasks.name, slices.task) as task_name,
    slices.factor,
    factors.name as factor_name,
    slices.level,
    slices.position,
    slices.n,
    slices.n_clusters,
    slices.accuracy,
    slices.se,
    slices.ci_low,
    slices.ci_high,
    whole.coverage,
    whole.is_partial,
    row(factors.position, coalesce(slices.position, 'inf'), slices.level, runs.position) as sort_key
from analysis.slices
inner join runs on slices.run_id = runs.run_id
inner join analysis.accuracy as whole on slices.run_id = whole.run_id and slices.task = whole.task
inner join derived.factors on slices.benchmark = factors.benchmark and slices.factor = factors.factor
left join definitions.tasks on slices.benchmark = tasks.benchmark and slices.task = tasks.task
where slices.run_id in $runs and slices.task = $task
