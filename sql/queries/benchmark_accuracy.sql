-- Every score of $benchmark's runs: the headline first, and then the tasks in the benchmark's order.
-- A task that the definition does not list is drawn, unless the definition picks the tasks to draw.
-- key: run_id, task
with picking as (
    select coalesce(bool_and(is_drawn), true) as draws_every_task
    from definitions.tasks
    where benchmark = $benchmark
)

select
    accuracy.run_id,
    runs.model,
    runs.display_name,
    runs.role,
    accuracy.task,
    coalesce(tasks.name, accuracy.task) as task_name,
    accuracy.n,
    accuracy.n_clusters,
    accuracy.accuracy,
    accuracy.se,
    accuracy.ci_low,
    accuracy.ci_high,
    accuracy.coverage,
    coalesce(tasks.is_drawn, picking.draws_every_task) as is_drawn,
    accuracy.is_partial,
    accuracy.n_unscored
from analysis.accuracy
cross join picking
inner join core.runs on accuracy.run_id = runs.run_id
inner join definitions.benchmarks on accuracy.benchmark = benchmarks.benchmark
left join definitions.tasks on accuracy.benchmark = tasks.benchmark and accuracy.task = tasks.task
where accuracy.benchmark = $benchmark
order by
    accuracy.task != benchmarks.headline_task, tasks.position, accuracy.task, runs.model, runs.modality, runs.condition
