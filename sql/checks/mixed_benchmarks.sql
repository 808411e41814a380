-- The table's own column names several benchmarks, but a flag or a definition has pooled them under one name.
-- A warning for any such run.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('its rows are of {}', min(options ->> '$.scan.pooled_benchmarks')) as detail
from raw.run_files
where (options ->> '$.scan.pooled_benchmarks') != ''
group by run_id
