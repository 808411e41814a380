-- The runs in each group that a benchmark defines.
-- key: benchmark, group_name, run_id
select
    benchmark,
    group_name,
    run_id
from derived.group_runs
where not is_modality
order by all
