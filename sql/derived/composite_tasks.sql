-- The tasks of each composite score. Unless a benchmark defines its `overall`, that pools every task that counts.
-- stored: whole
select * from seeds.composites
union all by name
select distinct
    sizes.benchmark,
    benchmarks.headline_task as composite,
    sizes.task
from derived.task_sizes as sizes
inner join derived.benchmarks on sizes.benchmark = benchmarks.benchmark
left join seeds.tasks on sizes.benchmark = tasks.benchmark and sizes.task = tasks.task
anti join seeds.composites on sizes.benchmark = composites.benchmark and composites.composite = 'overall'
where benchmarks.headline_task = 'overall' and sizes.task != 'overall' and tasks.is_counted is distinct from false
