-- The tasks that could go into a run's scores: those that its benchmark's definition lists, and those that are loaded.
-- Harnesses and splits have different tasks, so on a harness's benchmark only the run's own item set counts as loaded.
-- `is_counted` says whether a task goes into the composites that do not list their tasks.
-- key: run_id, task
with loaded as (
    select distinct
        sets.run_id,
        sizes.task
    from derived.item_sets as sets
    inner join definitions.benchmarks on sets.benchmark = benchmarks.benchmark
    inner join derived.task_sizes as sizes on sets.benchmark = sizes.benchmark
    where sets.item_set = sizes.item_set or not benchmarks.has_harness_runs
),

listed as (
    select
        sets.run_id,
        tasks.task,
        tasks.is_counted,
        tasks.is_composite
    from derived.item_sets as sets
    inner join definitions.tasks on sets.benchmark = tasks.benchmark
),

other_metrics as (
    select distinct
        sets.benchmark,
        unnest(evaluations.other_tasks) as task
    from raw.evaluations
    inner join derived.item_sets as sets on evaluations.run_id = sets.run_id
)

select
    run_id,
    task,
    loaded.task is not null as is_loaded,
    coalesce(listed.is_composite, false) as is_composite,
    coalesce(listed.is_counted, (sets.benchmark, task) not in (select (o.benchmark, o.task) from other_metrics as o))
    and (is_loaded or not benchmarks.has_harness_runs) as is_counted
from loaded
full outer join listed using (run_id, task)
inner join derived.item_sets as sets using (run_id)
inner join definitions.benchmarks on sets.benchmark = benchmarks.benchmark
