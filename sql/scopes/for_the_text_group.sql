-- The text group's rows stay while its members do.
select
    run_group,
    run_id,
    model,
    role
from derived.text_runs
