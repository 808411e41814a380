-- The table's own column names several benchmarks, but a flag or a definition has pooled them under one name.
-- A warning for any such run.
-- gravity: 1
-- effect: Its overall score is a mean over unrelated benchmarks.
-- remedy: Load the table without --benchmark, or with --column benchmark=benchmark.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('its rows are of {}', min(options ->> '$.scan.pooled_benchmarks')) as detail
from raw.run_files
where (options ->> '$.scan.pooled_benchmarks') != ''
group by run_id
