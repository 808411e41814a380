-- Every score of $benchmark's runs, with its task's name, in the benchmark's order.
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
    coalesce(tasks.is_drawn, $benchmark not in (select known.benchmark from seeds.benchmarks as known)) as is_drawn
from analysis.accuracy
inner join core.runs on accuracy.run_id = runs.run_id
left join seeds.tasks on accuracy.benchmark = tasks.benchmark and accuracy.task = tasks.task
where accuracy.benchmark = $benchmark
order by accuracy.task != 'overall', tasks.position, accuracy.task, runs.model, runs.modality, runs.condition
