-- The tasks that runs answer by choosing an option. Runs of one group saw the same options, unless those are shuffled.
-- key: run_id, task
select
    members.run_group,
    tasks.run_id,
    tasks.task,
    members.n_choices,
    benchmarks.has_shuffled_options
from derived.run_tasks as tasks
inner join derived.group_runs as members on tasks.run_id = members.run_id and members.is_modality
inner join definitions.benchmarks on tasks.benchmark = benchmarks.benchmark
where tasks.answer = 'choice'
