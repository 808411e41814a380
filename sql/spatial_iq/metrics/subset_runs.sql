-- The runs pooled for a lift: `all` of the text group, and `models_only` where it has a human to leave out.
-- key: subset, run_id
select
    run_group,
    'all' as subset,
    run_id,
    run_number
from derived.text_runs
union all
select
    run_group,
    'models_only' as subset,
    run_id,
    run_number
from derived.text_runs
qualify role != 'human' and bool_or(role = 'human') over (partition by run_group)
